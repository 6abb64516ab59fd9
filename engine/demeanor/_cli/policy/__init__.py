"""`demeanor policy`."""

from demeanor._cli.policy import drafting, editing, house, languages, teaching, upkeep, viewing
from demeanor._cli.terminal import OrderedGroup

policy = OrderedGroup(
    "policy",
    help="Look at the policy and tune it.",
    commands=[
        *(viewing.show, viewing.status, viewing.lint, viewing.history, viewing.diff, viewing.export),
        *(editing.set_row, editing.edit, teaching.teach, editing.import_policy, editing.rollback),
        *(house.replace, house.ban, house.format_),
        *(drafting.draft, drafting.case, drafting.replay, drafting.publish),
        *(languages.languages, upkeep.upgrade, upkeep.purge),
    ],
)
