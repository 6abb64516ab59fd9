"""`demeanor agent`."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import click

from demeanor._cli.options import assignments, model_option, open_brain, upstream_option
from demeanor._cli.terminal import (
    OrderedGroup,
    console,
    json_option,
    open_engine,
    open_services,
    print_json,
    record_table,
    say,
    table,
    text_argument,
)
from demeanor._vocabulary import TRAITS

if TYPE_CHECKING:
    from demeanor._agents.character import Complete
    from demeanor._engine import Engine

agent_argument = click.argument("agent_id", metavar="ID")
optional_model = click.option("--model", metavar="NAME", help="The model. Without this or --upstream, none is used.")
_PERSONALITY_OPTIONS = (
    click.option("--name", help="What it is called."),
    click.option("--preset", metavar="NAME", help="Such as code_review; `policy show agent_preset` lists them."),
    click.option("--profile", metavar="NAME", help="The profile that it speaks under; `default` for none."),
    click.option("--goal", "goals", multiple=True, help="A goal. Repeat it for several; they replace any old ones."),
    *(click.option(f"--{trait}", type=float, help="From 0 to 1.") for trait in TRAITS),
    click.option("--bias-strength", type=float, help="How much the traits count, from 0 to 1."),
)


def _personality_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_PERSONALITY_OPTIONS):
        command = option(command)
    return command


def _llm(engine: "Engine", upstream: str, model: str | None) -> "Complete | None":
    """Only on request: DEMEANOR_UPSTREAM alone does not bring in a model."""
    named = click.get_current_context().get_parameter_source("upstream") is click.core.ParameterSource.COMMANDLINE
    return open_brain(engine, upstream, model).complete if model or named else None


@click.group(cls=OrderedGroup)
def agent() -> None:
    """Give agents traits, a background and opinions."""


@agent.command()
@agent_argument
@_personality_options
@click.option("--background", help="Who it is.")
@json_option
def create(agent_id: str, goals: tuple[str, ...], as_json: bool, **fields: Any) -> None:
    """Create an agent. Every trait is 0.5 unless a preset or an option says otherwise."""
    (print_json if as_json else _show)(open_engine().agents.create(agent_id, goals=goals, **fields))


@agent.command()
@agent_argument
@_personality_options
@json_option
def personality(agent_id: str, goals: tuple[str, ...], as_json: bool, **fields: Any) -> None:
    """Change an agent's traits, name, profile or goals."""
    (print_json if as_json else _show)(open_engine().agents.update(agent_id, goals=goals or None, **fields))


@agent.command("list")
@json_option
def list_agents(as_json: bool) -> None:
    """List the agents."""
    agents = open_engine().agents.list()
    if as_json:
        print_json(agents)
    elif not agents:
        say("There are no agents. Make one with `demeanor agent create ID`.")
    else:
        console().print(record_table(("id", "name", "preset", "summary"), agents))


@agent.command()
@agent_argument
@click.option("--history", is_flag=True, help="Show the earlier backgrounds and each opinion's steps instead.")
@click.option("--persona", metavar="OBSERVATION", help="Show the prompt that it would get for this, instead.")
@json_option
def show(agent_id: str, history: bool, persona: str | None, as_json: bool) -> None:
    """Show an agent."""
    if history and persona is not None:
        raise click.UsageError("give either --history or --persona")
    agents = open_engine().agents
    if history:
        (print_json if as_json else _show_history)(agents.history(agent_id))
    elif persona is not None:
        (print_json if as_json else _show_prompt)(agents.persona(agent_id, persona))
    else:
        (print_json if as_json else _show)(agents.show(agent_id))


def _show_history(found: Mapping[str, Any]) -> None:
    steps = ("at", "topic", "relation", "stance", "confidence", "evidence")
    console().print(record_table(("at", "text"), found["background"], "Backgrounds"), "")
    console().print(record_table(steps, found["opinions"], "Opinions"))


def _show_prompt(messages: Sequence[Mapping[str, Any]]) -> None:
    say("\n\n".join(f"{message['role']}:\n{message['content']}" for message in messages))


def _show(found: Mapping[str, Any]) -> None:
    rows = [
        *((name, found[name]) for name in ("name", "preset", "profile", "summary", "background") if found[name]),
        *((name, f"{'━' * round(found[name] * 10):─<10} {found[name]:.2f}") for name in (*TRAITS, "bias_strength")),
        ("mood", f"valence {found['mood']['valence']:+.2f}, arousal {found['mood']['arousal']:+.2f}"),
        *(("goal", goal) for goal in found["goals"]),
        *((f"on {each['topic']}", f"{each['in_words']}. {each['text']}") for each in found["opinions"]),
        *(
            (f"toward {each['id']}", f"{each['valence']:+.2f} after {each['turns']} turns")
            for each in found["relationships"]
        ),
    ]
    console().print(table(("Agent", found["id"]), rows))


@agent.command()
@agent_argument
@click.argument("text")
@upstream_option
@optional_model
@json_option
def background(agent_id: str, text: str, upstream: str, model: str | None, as_json: bool) -> None:
    """Merge statements into the background. New ones replace those that they contradict."""
    engine = open_engine()
    merged = engine.agents.add_background(agent_id, text_argument(text, "the text"), _llm(engine, upstream, model))
    if as_json:
        print_json({"background": merged})
    else:
        say(merged)


@agent.command()
@agent_argument
@click.argument("topic")
@click.argument("evidence", nargs=-1, metavar="[EVIDENCE]...")
@click.option("--for", "pros", multiple=True, metavar="TEXT", help="Evidence that speaks for the topic.")
@click.option("--against", "cons", multiple=True, metavar="TEXT", help="Evidence that speaks against it.")
@click.option("--relation", metavar="[reinforce|weaken|contradict]", help="What the evidence does to a held opinion.")
@click.option("--remove", is_flag=True, help="Erase the opinion and its history instead.")
@upstream_option
@optional_model
@json_option
def opinion(
    agent_id: str, topic: str, evidence: tuple[str, ...], pros: tuple[str, ...], cons: tuple[str, ...],
    relation: str | None, remove: bool, upstream: str, model: str | None, as_json: bool,
) -> None:  # fmt: skip
    """Form an opinion from evidence, or move or remove one."""
    sided = [{"text": text, "stance": stance} for texts, stance in ((pros, 1), (cons, -1)) for text in texts]
    engine = open_engine()
    if remove:
        if evidence or sided or relation:
            raise click.UsageError("give either evidence or --remove")
        engine.agents.remove_opinion(agent_id, topic)
        if as_json:
            print_json({"erased": True})
        else:
            say(f"Removed the opinion on {topic}.")
        return
    held = engine.agents.add_evidence(agent_id, topic, [*evidence, *sided], relation, _llm(engine, upstream, model))
    if as_json:
        print_json(held)
    else:
        say(f"{held['topic']}: stance {held['stance']:+.2f}, confidence {held['confidence']:.2f}\n{held['text']}")


@agent.command()
@agent_argument
@click.argument("message")
@click.option("--from", "source_agent", metavar="ID", help="The agent that asks.")
@click.option(
    "--depth",
    metavar="[shallow|medium|deep]",
    default="shallow",
    show_default=True,
    help="Medium adds the persona, mood and relationship; deep also has the model appraise the turn.",
)
@upstream_option
@model_option
@json_option
def ask(
    agent_id: str, message: str, source_agent: str | None, depth: str, upstream: str, model: str | None, as_json: bool
) -> None:
    """Ask an agent something, through a model."""
    brain = open_brain(open_engine(), upstream, model)
    reply = brain.ask_agent(agent_id, text_argument(message, "the message"), source_agent=source_agent, depth=depth)
    if as_json:
        print_json({**reply.to_dict(), "contract": reply.contract.to_dict()})
    else:
        say(reply.reply)


@agent.command()
@click.option("--profiles", "file", required=True, metavar="FILE", help="Each agent's activity: JSON or JSON Lines.")
@click.option("--goal", default="", help="What the agents were discussing.")
@upstream_option
@model_option
@json_option
def sketch(file: str, goal: str, upstream: str, model: str | None, as_json: bool) -> None:
    """Describe agents' stance, tone and focus. It reads their activity from a file."""
    import asyncio

    from demeanor._agents.sketches import extract_personas
    from demeanor._files.records import read_objects

    profiles = read_objects(file, "profiles")
    sketches = (
        asyncio.run(extract_personas(profiles, open_brain(open_engine(), upstream, model), goal)) if profiles else {}
    )
    if as_json:
        print_json(sketches)
    else:
        say("\n\n".join(f"{name}\n  {text}" for name, text in sketches.items()) or "There are no profiles.")


@agent.command(context_settings={"ignore_unknown_options": True})
@agent_argument
@click.argument("words", nargs=-1, metavar="[FACET=VALUE]...")
@json_option
def facets(agent_id: str, words: tuple[str, ...], as_json: bool) -> None:
    """Show or set an agent's values and boundaries. Each is from 0 to 1; their drift and the traits' is shown too.

    \b
      agent facets mira empathy=0.9
    """
    from demeanor._agents.levels import TraitLevels

    services = open_services()
    stored, policy = TraitLevels(services.states.store), services.revisions.policy()
    if words:
        stored.set(agent_id, assignments(words), policy)
    levels = stored.levels(agent_id, policy)
    history = stored.history(agent_id, policy.engine["drift"]["events_kept"])
    if as_json:
        print_json({"levels": {name: vars(level) for name, level in levels.items()}, "history": history})
        return
    console().print(
        table(("Name", "Value", "Drift"), ((name, each.value, each.drift) for name, each in levels.items()))
    )
    if history:
        console().print("", record_table(("at", "name", "change", "value", "cause"), history))


@agent.command()
@agent_argument
def delete(agent_id: str) -> None:
    """Delete an agent, with its opinions and relationships."""
    open_engine().agents.delete(agent_id)
    say(f"Deleted {agent_id}.")
