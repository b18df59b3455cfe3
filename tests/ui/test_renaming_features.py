from pcaview.ui.dialogs.edit_dialogs import RenameFeaturesDialog
from tests.model import made_kinds


def test_all_the_features_are_renamed_in_one_step(app, tmp_path):
    table = made_kinds.ratings().rename(columns={"item 1": "Q1 I want to quit"})
    table.to_csv(path := tmp_path / "survey.csv", index=False)
    app.open(path).workspace.set_options(reverse="Q1")
    before = app.settle().snapshot.components.scores(2)
    dialog = app.act("rename_features").window.findChild(RenameFeaturesDialog)
    dialog.box.setPlainText("a\nb")
    dialog.accept()
    assert "6 features, but 2 lines" in dialog.error.text()
    dialog.box.setPlainText("\n".join("abcdef"))
    dialog.accept()
    assert app.settle().snapshot.features == tuple("abcdef") and not app.error
    assert (app.snapshot.components.scores(2) == before).all()
    assert app.act("undo").snapshot.features[0] == "Q1 I want to quit"
