"""The docs' fenced examples belong to tests that read them from their pages."""

from tools.packaging import manual


def test_every_page_with_examples_is_read_by_some_test():
    files = [*(manual.ROOT / "tests").rglob("*.py"), *(manual.ROOT / "tools").rglob("*.py")]
    tests = "".join(file.read_text(encoding="utf-8") for file in files)
    pages = [page for page in manual.PAGES if set(manual.languages(page)) - {"mermaid"}]
    assert [page for page in pages if page.removeprefix("docs/") not in tests] == []


def test_shell_blocks_call_only_the_programs_whose_commands_are_tested():
    lines = [line for page in manual.PAGES for block in manual.blocks(page, "sh") for line in block.splitlines()]
    known = {"docker", "make", "pato", "pip"}
    assert {call.split()[0] for line in lines for call in line.split("&&")} <= known
