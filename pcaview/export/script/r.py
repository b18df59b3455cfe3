"""A Plan in base R."""

from pcaview.core.scaling import Convention, Scaling
from pcaview.export.script.plan import COMPLETE, DATA, IN_FIT, ROTATED, Plan, ScriptSection
from pcaview.model.preprocessing.source_code import literal, packed

_VARIMAX = """\
r <- 1:{rotated}
spreads <- sqrt(variances[r])
stretched <- loadings[, r] %*% diag(spreads)
{search}
rotation <- rotation[, order(-round(colSums((stretched %*% rotation)^2), 12))]
variances[r] <- colSums((stretched %*% rotation)^2)
loadings[, r] <- stretched %*% rotation %*% diag(1 / sqrt(variances[r]))
scores[, r] <- scores[, r] %*% diag(1 / spreads) %*% t(solve(rotation))
scores[, r] <- scores[, r] %*% diag(sqrt(variances[r]))
colnames(loadings)[r] <- colnames(scores)[r] <- paste0("RC", r)"""

# R's own varimax() can stop far from the maximum.
_SWEEPS = """\
unit <- stretched / pmax(sqrt(rowSums(stretched^2)), 1e-14 * spreads[1])
rotation <- diag(length(r))
pairs <- combn(r, 2)
for (step in 1:2000) {
  before <- rotation
  for (pair in asplit(pairs, 2)[order((colSums(pairs) - 2) %% length(r))]) {
    w <- (unit %*% rotation[, pair] %*% c(1, 1i))^2
    gain <- mean(w^2) - mean(w)^2
    a <- if (Mod(gain) > 1e-12) Arg(gain) / 4 else 0
    rotation[, pair] <- rotation[, pair] %*% matrix(c(cos(a), sin(a), -sin(a), cos(a)), 2)
  }
  if (max(abs(rotation - before)) < 1e-10) break
}"""
_PROCRUSTES = """\
rotated <- as.matrix(read.csv({place}))
rotation <- t(loadings[, r]) %*% rotated / spreads"""
_OBLIQUE = {
    "promax": """
simple <- stretched %*% rotation
further <- qr.solve(simple, simple * abs(simple)^3)
rotation <- rotation %*% further %*% diag(sqrt(rowSums(solve(further)^2)))""",
    "oblimin": """
oblique <- function(values) {
  axes <- matrix(values, length(r))
  rotation %*% t(solve(sweep(axes, 2, sqrt(colSums(axes^2)), "/")))
}
quartimin <- function(values) {
  squares <- (unit %*% oblique(values))^2
  sum(rowSums(squares)^2) - sum(squares^2)
}
settings <- list(reltol = 1e-16, maxit = 5000, ndeps = rep(1e-6, length(r)^2))
rotation <- oblique(optim(diag(length(r)), quartimin, method = "BFGS", control = settings)$par)""",
}
_SHARED_VARIANCE = """\
correlations <- solve(crossprod(rotation))  # of the components
shares[r] <- rowSums(correlations * crossprod(stretched %*% rotation)) / total"""
_PERMANOVA = """\
groups <- as.character(data[[{column}]])
tested <- {fitted}!is.na(groups) & groups != ""
tested <- tested & groups %in% names(which(table(groups[tested]) > 1))
scaled <- scale(x[tested, ], TRUE, pca$scale)
groups <- groups[tested]
pseudo_f <- function(labels) {{
  between <- sum(rowsum(scaled, labels)^2 / as.vector(rowsum(rep(1, length(labels)), labels)))
  count <- length(unique(labels))
  between / (count - 1) / ((sum(scaled^2) - between) / (length(labels) - count))
}}
set.seed(1)
f <- pseudo_f(groups)
p <- (1 + sum(replicate(999, pseudo_f(sample(groups))) >= f - 1e-9)) / 1000
cat("PERMANOVA: F =", f, ", p =", p, "\\n")"""
_FOLDER = """\
sourced <- rev(unlist(lapply(sys.frames(), function(frame) frame$ofile)))
started <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
folders <- c(dirname(c(sourced, gsub("~+~", " ", started, fixed = TRUE))), ".")
folder <- c(folders[file.exists(file.path(folders, {path}))], ".")[1]  # this script's own"""


def sections(plan: Plan, paths: dict[str, str]) -> list[ScriptSection]:
    """`paths` are those of the tables to read, from the script's folder."""
    places = {name: f"file.path(folder, {literal(path)})" for name, path in paths.items()}
    search = _PROCRUSTES.format(place=places[ROTATED]) if ROTATED in places else _SWEEPS
    search += _OBLIQUE.get(plan.oblique, "")
    complete = [
        f"complete <- as.matrix(read.csv({places.get(COMPLETE)}))",
        "colnames(complete) <- features",
    ]
    rotated = plan.snapshot.components.rotated
    steps = {
        "read": [
            *_FOLDER.format(path=literal(paths[DATA])).splitlines(),
            *_read(plan, places[DATA]),
        ],
        "prepare": _prepare(plan),
        "complete": complete * (COMPLETE in places),
        "fit": _fit(plan),
        "rotate": _VARIMAX.format(rotated=rotated, search=search).splitlines() * bool(rotated),
        "sign": _sign(plan),
        "show": [
            "shares <- setNames(variances / total, colnames(loadings))",
            *_SHARED_VARIANCE.splitlines() * plan.snapshot.components.is_oblique,
            "print(round(shares, 4))",
            "print(round(loadings, 3))",
            "print(head(scores))",
        ],
        "test": _test(plan),
        "plot": _plot(plan),
    }
    rest = (ScriptSection(plan.explain(step), code) for step, code in steps.items() if code)
    return [ScriptSection(plan.explain("title"), []), *rest]


def _read(plan: Plan, place: str) -> list[str]:
    arguments = [place, "check.names = FALSE"]
    if file := plan.file:
        with file.path.open("rb") as opened:
            encoding = "UTF-8-BOM" if opened.read(3) == b"\xef\xbb\xbf" else file.encoding
        blanks = ", ".join(map(literal, ("NA", *file.blanks)))
        arguments += [f"sep = {literal(file.separator)}"] * (file.separator != ",")
        arguments += [f"dec = {literal(file.decimal)}"] * (file.decimal != ".")
        arguments += [f"fileEncoding = {literal(encoding.upper())}"] * (encoding != "utf-8")
        arguments += [f"skip = {file.skip}"] * bool(file.skip)
        arguments += [f"na.strings = c({blanks})"] * bool(file.blanks)
    return [
        *packed("data <- read.csv(", arguments, ")"),
        *(
            [f"features <- names(data)[{at.start + 1}:{at.stop}]"]
            if (at := plan.feature_columns)
            else packed("features <- c(", list(map(literal, plan.features)), ")")
        ),
        *(
            [f"batch <- setNames(data[[{literal(plan.batch)}]], rownames(data))"]
            if plan.batch
            else []
        ),
    ]


def _prepare(plan: Plan) -> list[str]:
    fitted = []
    if plan.supplementary is None:
        fitted = [f"fitted <- data[[{literal(IN_FIT)}]] == 1"]
    elif plan.supplementary:
        fitted = packed("left_out <- c(", [str(row + 1) for row in plan.supplementary], ")")
        fitted.append("fitted <- !as.integer(rownames(data)) %in% left_out")
    steps = plan.step_lines(lambda step: step.r(_training(plan)), fitted)
    return ["x <- as.matrix(data[features], rownames.force = TRUE)", *steps]


def _training(plan: Plan) -> str:
    if COMPLETE in plan.more:
        return "complete"
    return "x" if plan.supplementary == [] else "x[fitted, ]"


def _fit(plan: Plan) -> list[str]:
    x, flat, by_n = _training(plan), plan.has_flat_columns, plan.convention is not Convention.R
    deviation = f"apply({x}, 2, sd){' * sqrt((n - 1) / n)' * by_n}"
    code = {
        Scaling.CENTER: [],
        Scaling.STANDARD: [f"spread <- {deviation}{'  # over n, not n - 1' * by_n}"],
        Scaling.PARETO: [f"spread <- sqrt({deviation})"],
        Scaling.ROBUST: [
            f"spread <- apply({x}, 2, IQR)",
            *[f"spread <- ifelse(spread > 0, spread, {deviation})"] * flat,
        ],
    }[plan.scaling]
    if given := plan.given_spreads:
        code, flat = packed("spread <- c(", given, ")  # as pcaview estimated them"), False
    over_n = " * (n - 1) / n  # over n" * (plan.convention is Convention.FACTOMINER)
    code += [
        *["spread[spread == 0] <- 1"] * (flat and bool(code)),
        f"pca <- prcomp({x}{', scale. = spread' * bool(code)}, rank. = {plan.count})",
        "loadings <- pca$rotation",
        "scores <- predict(pca, x)",
        f"variances <- pca$sdev^2{over_n}",
        "total <- sum(variances)",
        f"variances <- variances[1:{plan.count}]",
    ]
    return [f"n <- nrow({x})"] * any("(n - 1)" in line for line in code) + code


def _sign(plan: Plan) -> list[str]:
    flips = ", ".join(map(literal, plan.flips))
    return [
        "signs <- apply(loadings, 2, function(each) sign(each[which.max(round(abs(each), 9))]))",
        *[f"for (name in c({flips})) signs[name] <- -signs[name]"] * bool(flips),
        'loadings <- sweep(loadings, 2, signs, "*")',
        'scores <- sweep(scores, 2, signs, "*")',
    ]


def _test(plan: Plan) -> list[str]:
    fitted = "fitted & " * (plan.supplementary != [])
    return (
        _PERMANOVA.format(column=literal(plan.tested), fitted=fitted).splitlines()
        if plan.tested
        else []
    )


def _plot(plan: Plan) -> list[str]:
    axes = ", ".join(
        literal(plan.snapshot.components.name(axis)) for axis in plan.snapshot.axes[:2]
    )
    colors, legend = [], []
    if plan.color is not None:
        column = f"data[[{literal(plan.color)}]]"
        kind, palette = ("factor", "Dark 3") if plan.grouped else ("cut", "viridis")
        colors = [
            f"groups <- addNA({kind}({column}{'' if plan.grouped else ', 6'}), ifany = TRUE)",
            f'colours <- hcl.colors(nlevels(groups), "{palette}")',
        ]
        legend = ['legend("topright", levels(groups), col = colours, pch = 16, bty = "n")']
    arrows = [
        "tips <- loadings[, shown] * 0.7 * min(apply(abs(scores[, shown]), 2, max))",
        f"tips <- head(tips[order(-rowSums(tips^2)), ], {plan.snapshot.scene.score_plot.arrows})",
        "arrows(0, 0, tips[, 1], tips[, 2], length = 0.08)",
        "text(tips, rownames(tips), pos = 3, cex = 0.8)",
    ]
    color = ", col = colours[groups]" * bool(colors)
    return [
        f"shown <- c({axes})",
        'titles <- sprintf("%s (%.1f%%)", shown, 100 * shares[shown])',
        *colors,
        f"plot(scores[, shown], asp = 1, pch = 16{color},",
        "     xlab = titles[1], ylab = titles[2])",
        *legend,
        *arrows * bool(plan.snapshot.scene.score_plot.arrows),
    ]
