from playwright.sync_api import expect


def test_rolling_and_loading_the_die(notebook):
    book = notebook("from ludo_widgets.course import dice; die = dice(seed=1); die")
    output = book.run(0)
    output.get_by_role("button", name="Roll 1", exact=True).click()
    output.get_by_role("button", name="Roll 100", exact=True).dblclick()
    expect(output.get_by_role("status")).to_contain_text("201 rolls")

    output.get_by_role("slider", name="6").press("End")
    expect(output.get_by_role("status")).to_contain_text("0 rolls.")
    output.get_by_role("button", name="Roll 1,000").click()
    expect(output.get_by_role("status")).to_contain_text("1,000 rolls")
    assert book.value("die.counts.share(6)") > 0.3

    output.get_by_role("button", name="Make it fair").click()
    expect(output.get_by_role("slider", name="6")).to_have_value("10")


def test_a_blank_in_a_cell_is_noticed_and_a_filled_one_is_marked(notebook):
    exercise = "from ludo_widgets.course import check\ndef f(n):\n    if {}:\n        return (5/6)**n\ncheck('1.4', f)"
    book = notebook(exercise.format("..."), exercise.format("n"))
    expect(book.run(0)).to_contain_text("Not answered yet")
    expect(book.run(1)).to_contain_text("Correct")
