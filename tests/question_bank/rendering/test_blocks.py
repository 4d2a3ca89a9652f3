from mixed_models.plots import Labels, Residuals
from question_bank.rendering.blocks import block_html, block_text
from question_bank.variants.values import Block


def test_a_reader_who_cannot_see_a_plot_is_told_its_title():
    plot = Residuals.of([0, 1, 2], [1, -2, 1], labels=Labels(title="Study A"))
    block = Block(kind="plot", text="", plot=plot.model_dump(mode="json"))
    assert block_text(block, "lme4").startswith("[Plot: Study A: Scatter plot of 3 residuals")
    assert 'alt="Study A: Scatter plot of 3 residuals' in block_html(block, "lme4")
