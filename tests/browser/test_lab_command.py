"""The main job: one command, and a board to play on."""

from playwright.sync_api import expect

from tests.browser.jupyter import Server
from tests.browser.seat import Seat


def test_one_command_opens_a_board(browser, tmp_path):
    with Server(tmp_path, command=["ludo_widgets", "lab"]) as server, browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{server.url}/?token={server.token}")
        expect(page.get_by_text("| Idle")).to_be_visible(timeout=60_000)
        cell = page.locator(".jp-CodeCell").first
        expect(cell.locator(".jp-OutputArea img")).to_be_visible()
        cell.locator(".cm-content").click()
        page.keyboard.press("Shift+Enter")
        seat = Seat(cell.locator(".jp-OutputArea"))
        seat.click("die")
        expect(seat.root.locator(".lw-log")).to_contain_text("You rolled")
    assert (tmp_path / "notebooks" / "ludo-notebooks" / "00_start_here.ipynb").exists()
