"""Each fenced example in the docs belongs to a test that reads it from its page."""

from collections import Counter

from tools.packaging import manual

CLAIMS = [
    ("README.md", "sh", 1, "manual/test_commands.py"),
    ("README.md", "python", 1, "test_readme.py"),
    ("docs/argentine.md", "text", 6, "rules/test_docs.py"),
    ("docs/bots.md", "console", 6, "library/test_tutorial.py"),
    ("docs/bots.md", "python", 3, "library/test_tutorial.py"),
    ("docs/operations.md", "nginx", 1, "cluster/test_tls_proxy.py"),
    ("docs/operations.md", "sh", 1, "manual/test_commands.py"),
    ("docs/operations.md", "sh", 2, "manual/test_docker.py"),
    ("docs/protocol.md", "text", 7, "schemas/test_protocol_page.py"),
    ("docs/records.md", "console", 2, "cli/test_replay.py"),
    ("docs/records.md", "json", 3, "cli/test_replay.py"),
    ("docs/rules.md", "text", 4, "rules/test_docs.py"),
    ("docs/scaling.md", "", 1, "stores/test_redis_server.py"),
    ("docs/scaling.md", "sh", 1, "packaging/test_install.py"),
    ("docs/scaling.md", "sh", 1, "manual/test_docker.py"),
]
"""The page, the blocks' language, how many they are, and the file that runs them."""


def test_every_fenced_example_is_claimed():
    found = Counter((page, language) for page in manual.PAGES for language in manual.languages(page))
    claimed = Counter((page, language) for page, language, count, _ in CLAIMS for _ in range(count))
    examples = {(page, language): count for (page, language), count in found.items() if language != "mermaid"}
    assert examples == claimed, "have a test run the new example from its page, then count it in CLAIMS"
    assert [file for *_, file in CLAIMS if not (manual.ROOT / "tests" / file).exists()] == []


def test_shell_blocks_call_only_the_programs_whose_commands_are_tested():
    lines = [line for page in manual.PAGES for block in manual.blocks(page, "sh") for line in block.splitlines()]
    assert {call.split()[0] for line in lines for call in line.split("&&")} <= {"docker", "make", "pato", "pip"}
