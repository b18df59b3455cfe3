from pcaview.plotting.annotations.text import text_width, wrapped


def test_lines_fit_their_width_and_keep_every_word(qapp):
    text = "The 𝐱 axis shows   the first\ncomponent of the table, and 𝐲 shows the second."
    lines = wrapped(text, 120)
    assert len(lines) > 2 and max(map(text_width, lines)) <= 120.5
    assert " ".join(lines).split() == text.split()
    assert wrapped(" ", 120) == []
    assert wrapped("one line", float("inf")) == ["one line"]


def test_text_without_spaces_between_words_is_wrapped(qapp):
    text = "主成分分析是一种统计方法" * 4
    lines = wrapped(text, 100)
    assert len(lines) > 1 and "".join(lines) == text
