from pcaview.export.methods import methods


def test_the_groups_are_named_and_tested(penguins):
    texts = penguins.tab("groups").texts()
    assert all(words in texts for words in ("Adelie and Gentoo", "0.003", "island (η²)"))
    assert "PERMANOVA" not in " ".join(methods(penguins.tab("overview").snapshot))
    penguins.tab("groups").press("Include in reports")
    assert "PERMANOVA" in " ".join(methods(penguins.tab("overview").snapshot))
    assert "Biscoe and Dream" in penguins.tab("groups").choose("test", "island").texts()


def test_a_table_without_groups_says_so(app):
    assert "no column of groups" in app.open("cloud", "groups").texts()


def test_the_bootstrap_adds_error_bars_and_a_finding(app):
    app.open("wine", "variance").choose("bootstrap", "200")
    assert "bootstrap intervals" in app.texts()
    assert any("not stable" in each.text for _, each in app.window.notes.shown)
