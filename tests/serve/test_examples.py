"""The framework examples and the pre-commit hook."""

import asyncio
import runpy
import shlex
from pathlib import Path

import pytest
import yaml

import groundcheck

ROOT = Path(__file__).parents[2]
AGENTS = ROOT / "examples" / "agents"
SOURCES = AGENTS / "sources.jsonl"
WRONG, RIGHT = ((AGENTS / name).read_text() for name in ("first-try.md", "second-try.md"))


@pytest.fixture
def checker():
    with groundcheck.Checker(groundcheck.Config(require_quotes=True, offline=True)) as checker:
        yield checker


@pytest.mark.parametrize("name", ["pydantic_ai_validator.py", "langgraph_node.py"])
def test_an_example_ends_with_the_mended_answer(name, capsys):
    runpy.run_path(str(AGENTS / name), run_name="__main__")
    assert RIGHT in capsys.readouterr().out


def test_pydantic_ai_hands_the_feedback_to_the_model_and_gives_up_after_three_tries(checker):
    from pydantic_ai import UnexpectedModelBehavior

    example = runpy.run_path(str(AGENTS / "pydantic_ai_validator.py"))

    def run(*replies):
        return asyncio.run(example["build_agent"](example["scripted_model"](*replies), checker, SOURCES).run("?"))

    assert run(WRONG, RIGHT).all_messages()[2].parts[0].content == checker.check(WRONG, SOURCES).feedback()
    with pytest.raises(UnexpectedModelBehavior):
        run(WRONG, WRONG, WRONG, RIGHT)


def test_langgraph_hands_the_feedback_to_the_model_and_gives_up_after_three_tries(checker):
    example = runpy.run_path(str(AGENTS / "langgraph_node.py"))
    model = example["GenericFakeChatModel"](messages=iter([WRONG, WRONG, WRONG, RIGHT]))
    state = example["build_graph"](model, checker, SOURCES).invoke({"messages": "?"})
    assert (state["outcome"], state["tries"]) == ("fail", 3)
    assert state["messages"][2].text == checker.check(WRONG, SOURCES).feedback()


def test_the_pre_commit_hook_takes_many_files(cli):
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    program, *entry = shlex.split(hook["entry"])
    command = [*entry, "--offline", "--sources", SOURCES, AGENTS / "second-try.md"]
    assert program == "groundcheck"
    assert cli(*command).returncode == 0
    assert cli(*command, AGENTS / "first-try.md").returncode == 1
