"""The policy file as people save and mistype it."""

import pytest

from callgate import Principal
from callgate.contract.files.documents import DocumentError
from callgate.integrations.mcp import load_gate

WRITE = "effect: write, permission: notes, intent: all"


async def test_a_file_from_windows_with_chinese_and_variables(notes, monkeypatch):
    monkeypatch.setenv("STORE", "账本.db")
    monkeypatch.setenv("SECONDS", "7")
    tools = """
        # 笔记 ${NOT_SET}
        add_note: {effect: write, permission: 笔记, intent: all, description: 添加一条笔记。, timeout: ${SECONDS}}
    """
    file = notes.write(tools, top="store: sqlite:///${STORE}\nroles: {职员: 笔记}")
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    async with load_gate(file) as gate:
        task = gate.task("t", Principal("张伟", roles={"职员"}))
        assert [tool["description"] for tool in await task.tools("anthropic")] == ["添加一条笔记。"]
        assert (await task.call("add_note", {"text": "好"})).ok
    assert (notes.folder / "账本.db").exists()


MISTAKES = [
    ("add_note: {efect: write, permission: notes, intent: all}", "did you mean 'effect'"),
    (f"add_note: {{{WRITE}, aproval: {{approver: boss}}}}", "did you mean 'approval'"),
    (f"add_note: {{{WRITE}, approval: {{aprover: boss}}}}", "did you mean 'approver'"),
    (f"add_note: {{{WRITE}, rule: text != ''}}", "did you mean 'rules'"),
    (f"add_note: {{{WRITE}, when: text != ''}}", "approval"),
    (f"add_note: {{{WRITE}, idempotent: {{tll: 5}}}}", "did you mean 'ttl'"),
    (f"add_note: {{{WRITE}, effect: read}}", "effect"),
    (f"add_note: {{{WRITE}, timeout: 0}}", "timeout"),
    (f"add_note: {{{WRITE}, timeout: ${{NOT_SET}}}}", "NOT_SET"),
    (f"add_note: {{{WRITE}, idempotent: {{ttl: 5}}}}", "key_argument"),
    (f"add_note: {{{WRITE}, resource: 'note:{{txet}}'}}", "text"),
    (f"add_note: {{{WRITE}, rules: [txet != '']}}", "text"),
    (f"add_note: {{{WRITE}, rules: [text ==]}}", "isn't a CEL expression"),
    (f"add_note: {{{WRITE}, rules: [size(text)\u00a0> 0]}}", "NO-BREAK SPACE"),
    (f"add_note: {{{WRITE}, rules: [text != “好”]}}", "QUOTATION MARK"),
    (f"add_note: {{{WRITE}, quota: }}", "quota: null"),
    (f"add_note: {{{WRITE}, settle: 1, lookup: find_note}}", "found:"),
    (f"add_note: {{{WRITE}, lookup: {{tool: find_note, found: true}}}}", "settle"),
    (f"add_note: {{{WRITE}, settle: 1, lookup: {{tool: find_nite, found: true}}}}", "find_note"),
    (f"add_note: {{{WRITE}, compensate: delete_note}}", "needs 'id'"),
    (f"add_nite: {{{WRITE}}}", "add_note"),
    ("add_note: {effect: wirte, permission: notes, intent: all}", "'write'"),
    ("add_note: {effect: write, permission: notes}", "intent"),
    ("add_note: {effect: write, permission: notes, intent: txet}", "text"),
    ("add_note: {effect: write, intent: all}", "permission"),
    ("add_note: {effect: write, permission: , intent: all}", "permission: null"),
    ("add_note: {effect: irreversible, permission: notes, intent: all, approval: }", "approval: null"),
]


@pytest.mark.parametrize(("tool", "words"), MISTAKES)
def test_a_mistake_names_its_line_and_its_mend(notes, tool, words):
    with pytest.raises(DocumentError) as fault:
        notes.gate(tool)
    assert str(fault.value).startswith(f"{notes.file}:5: ") and words in str(fault.value)


def test_a_mistake_in_a_block_names_the_line_of_its_key(notes):
    tool = "add_note:\n  effect: write\n  permission: notes\n  intent: all\n  approval:\n    approver: boss\n    "
    for last in ("wen: true", "when: txet == ''"):
        with pytest.raises(DocumentError, match=r"gate.yaml:11: "):
            notes.gate(tool + last)


def test_two_servers_cant_offer_one_name(notes):
    server = f"{{command: {list(notes.command)}, tools: {{wipe: {{{WRITE}}}}}}}"
    notes.file.write_text(f"servers:\n  a: {server}\n  b: {server}\n")
    with pytest.raises(DocumentError, match=r"gate.yaml:3: .*a name"):
        load_gate(notes.file)
