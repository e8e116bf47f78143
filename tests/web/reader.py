"""What a reader does in a playground or an exercise, and what they then see."""

import re

import naive

CELL = 20  # pixels, in the tests' playgrounds


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def copied(page, what="RLE"):
    """The test stands in for the clipboard, which all the browser's pages share."""
    button = page.get_by_role("button", name=f"Copy {what}", exact=True)
    return button.evaluate(
        "(button) => new Promise((copy) => { navigator.clipboard.writeText = copy; button.click() })"
    )


def board(page):
    return naive.parse_rle(copied(page))


def readout(page):
    texts = page.get_by_label("Generation").input_value(), page.locator("#population").text_content()
    return tuple(int(text.replace(",", "")) for text in texts)


def message(page):
    return page.get_by_role("status").text_content()


def pixel(page, x, y):
    box = page.locator("#stage").bounding_box()
    return box["x"] + box["width"] / 2 + (x + 0.5) * CELL, box["y"] + box["height"] / 2 + (y + 0.5) * CELL


def go_to(page, generation):
    page.get_by_label("Generation").fill(str(generation))
    page.get_by_label("Generation").press("Enter")


def settled(page):
    """A playground has got to where it was sent."""
    page.get_by_role("button", name="Play", exact=True).wait_for()
    return page


def tap(page, *cells):
    """In a playground that shows (0, 0) in its middle."""
    canvas = page.locator("canvas")
    canvas.scroll_into_view_if_needed()
    for each in cells:
        canvas.page.mouse.click(*pixel(page, *each))


def paste(page, text):
    press(page, "Paste RLE")
    page.locator("textarea").evaluate("(field, text) => { field.value = text }", text)
    press(page, "Load")


def cell(grid, x, y):
    return grid.get_by_role("gridcell", name=f"Row {y + 1}, column {x + 1}:")


def spoken(grid, word="alive"):
    """The cells of which a screen reader says that."""
    found = re.findall(rf"Row (\d+), column (\d+): [^\"]*{word}", grid.aria_snapshot())
    return {(int(column) - 1, int(row) - 1) for row, column in found}


def verdicts(page):
    return page.locator(".verdict").all_text_contents()
