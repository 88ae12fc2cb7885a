"""What the labs share: their index, and the progress and files of their jobs."""

from dataclasses import dataclass
from io import BytesIO
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

from flask import (
    Blueprint,
    Response,
    make_response,
    redirect,
    render_template,
    request,
    send_file,
    url_for,
)
from werkzeug.wrappers import Response as Redirect

from webapp.core.errors import N_
from webapp.labs.one_subject import EDGES, PLACES, WEIGHTS, three_matchings
from webapp.rosters.pages import use_words_on_offer
from webapp.site.jobs import runner
from webapp.web.context import current_site, current_visitor, is_htmx

blueprint = Blueprint("labs", __name__, url_prefix="/labs")

# Windows takes these from its registry, where they are often wrong.
_FILE_TYPES = {"csv": "text/csv", "json": "application/json"}


class BenchPage(NamedTuple):
    tab: str
    title: str


@dataclass(frozen=True)
class Lab:
    key: str
    title: str
    question: str
    summary: str
    subject: str  # which matching it is about
    invitation: str  # back to play
    play_path: str
    pages: dict[str, BenchPage]  # of its workbench, by the last part of their URLs

    @property
    def url(self) -> str:
        return f"{url_for('labs.index')}/{self.key}"

    @property
    def play_url(self) -> str:
        return request.script_root + self.play_path


_LABS = (
    Lab(
        "matching",
        N_("Matchings"),
        N_("Can every card find a partner?"),
        N_("See the board as a graph, watch it being dealt, and find out why cards get stranded."),
        N_("The game wants the heaviest matching."),
        N_("Find the heaviest in a Puzzle"),
        "/puzzle",
        {
            "roster": BenchPage(N_("Partners"), N_("Who pairs with whom")),
            "deal": BenchPage(N_("Dealing"), N_("Watch a deal")),
            "pick": BenchPage(N_("Bottlenecks"), N_("Try your own cards")),
            "hand": BenchPage(N_("By hand"), N_("Pair by hand")),
            "outcomes": BenchPage(N_("Endings"), N_("Best score, best clear, dead end")),
            "clearing": BenchPage(N_("Safe boards"), N_("Boards that always clear")),
            "experiment": BenchPage(N_("Experiment"), N_("Run an experiment")),
        },
    ),
    Lab(
        "worlds",
        N_("Possible worlds"),
        N_("Which cards are face down?"),
        N_("Count the ways hidden cards could lie, and see which shortcuts get the odds wrong."),
        N_("A deal is a random matching."),
        N_("Play a deal with the Odds coach"),
        "/",
        {
            "grid": BenchPage(N_("Grid"), N_("Set the table")),
            "chances": BenchPage(N_("Chances"), N_("Ask for a chance")),
            "samples": BenchPage(N_("Samples"), N_("See some worlds")),
            "steps": BenchPage(N_("Shortcuts"), N_("Watch two shortcuts")),
            "compare": BenchPage(N_("Comparison"), N_("Compare the four methods")),
            "download": BenchPage(N_("Files"), N_("Take samples with you")),
        },
    ),
    Lab(
        "seating",
        N_("Tournament seats"),
        N_("Who should move, and where?"),
        N_("Balance the tables of a poker tournament fairly, with the Hungarian method."),
        N_("Reseating is the cheapest matching."),
        N_("Weigh up pairs in Tactics"),
        "/tactics",
        {
            "room": BenchPage(N_("The room"), N_("The room")),
            "plan": BenchPage(N_("The plan"), N_("The plan and its cost")),
            "hungarian": BenchPage(N_("The method"), N_("Hungarian method")),
            "simulator": BenchPage(N_("Simulator"), N_("Whole tournaments")),
        },
    ),
)


@blueprint.app_template_global()
def all_labs() -> tuple[Lab, ...]:
    return _LABS


@blueprint.app_template_global()
def current_lab() -> Lab:
    return next(lab for lab in _LABS if current_address().startswith(lab.url))


@blueprint.app_template_global()
def current_address() -> str:
    return request.script_root + request.full_path


@blueprint.app_template_global()
def next_poll(address: str) -> str:
    """The same page under another address: going to its own would only scroll, not reload."""
    parts = urlsplit(address)
    query = [pair for pair in parse_qsl(parts.query, keep_blank_values=True) if pair[0] != "poll"]
    query.append(("poll", "2" if request.args.get("poll") == "1" else "1"))
    return f"{parts.path}?{urlencode(query, safe=',')}"


@blueprint.app_template_global()
def may_stop(job: runner.Job) -> bool:
    return job.owner == current_visitor().player


@blueprint.get("")
def index() -> str:
    use_words_on_offer()
    return render_template(
        "labs/index.html", three=three_matchings(), weights=WEIGHTS, edges=EDGES, places=PLACES
    )


@blueprint.get("/jobs/<job_id>")
def job_progress(job_id: str) -> Response:
    job = runner.find(current_site(), job_id)
    response = make_response(render_template("labs/job_progress.html", job=job))
    if job.state != "running":
        response.headers["HX-Trigger"] = "job-ended"
    return response


@blueprint.post("/jobs/<job_id>/stop")
def stop_job(job_id: str) -> Response | Redirect:
    runner.stop(current_site(), current_visitor(), job_id)
    if is_htmx():
        return Response(status=204, headers={"HX-Trigger": "job-ended"})
    back, labs = request.form.get("back", ""), url_for(".index")
    return redirect(back if back.startswith(f"{labs}/") and back.isprintable() else labs, 303)


@blueprint.get("/jobs/<job_id>/files/<name>")
def job_file(job_id: str, name: str) -> Response:
    content = BytesIO(runner.download(current_site(), job_id, name))
    kind = _FILE_TYPES.get(name.rpartition(".")[2], "application/octet-stream")
    return send_file(content, kind, as_attachment=True, download_name=name)
