"""Tables as HTML. Every style is inline, because a word processor ignores style sheets."""

from html import escape

from pcaview.model.text_tables import TextTable

_RULE = "1px solid #000000"
_AS_TEXT = "mso-number-format:'\\@';"  # or Excel would run a name such as =A1 as a formula


def as_rich_text(tables: list[TextTable]) -> str:
    head = f'<meta charset="utf-8"><title>{escape(tables[0].title)}</title>'
    body = "".join(map(html_table, tables))
    return f"<!doctype html>\n<html><head>{head}</head>\n<body>\n{body}</body></html>\n"


def html_table(table: TextTable) -> str:
    """With a title above, a note below, and horizontal rules only."""

    def line(row: int, cells: list[str]) -> str:
        rules = f"border-top:{_RULE};" * (row in (-1, table.summary_start))
        rules += f"border-bottom:{_RULE};" * (row in (-1, len(table.rows) - 1))
        tag, parts = "th" if row < 0 else "td", []
        for column, cell in enumerate(cells):
            text = (
                f"<strong>{escape(cell)}</strong>" if (row, column) in table.bold else escape(cell)
            )
            side, style = ("right", "white-space:nowrap;") if column else ("left", "")
            style += rules + _AS_TEXT * (row < 0 or not column)
            parts.append(f'<{tag} align="{side}" style="padding:2px 8px;{style}">{text}</{tag}>')
        return f"<tr>{''.join(parts)}</tr>\n"

    body = "".join(line(row, cells) for row, cells in enumerate(table.rows))
    note = f'<p class="note"><small>{escape(table.note)}</small></p>\n' * bool(table.note)
    return (
        f'<p class="title"><strong>{escape(table.title)}</strong></p>\n'
        '<table cellspacing="0" cellpadding="3" style="border-collapse:collapse;margin:6px 0">\n'
        f"<thead>{line(-1, table.header)}</thead>\n<tbody>\n{body}</tbody></table>\n{note}"
    )
