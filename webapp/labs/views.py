"""The routes that all labs share.

They show the page that lists the labs. They also let a visitor follow a job's progress,
stop the job, and download the files that it produced.
"""

from io import BytesIO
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

from webapp.labs.pages import EDGES, LABS, PLACES, WEIGHTS, Lab, three_matchings
from webapp.rosters.pages import use_words_on_offer
from webapp.site.jobs import runner
from webapp.web.context import current_site, current_visitor, is_htmx

blueprint = Blueprint("labs", __name__, url_prefix="/labs")

# Windows takes these from its registry, where they are often wrong.
_FILE_TYPES = {"csv": "text/csv", "json": "application/json"}


@blueprint.app_template_global()
def all_labs() -> tuple[Lab, ...]:
    return LABS


@blueprint.app_template_global()
def current_lab() -> Lab:
    return next(lab for lab in LABS if current_url().startswith(lab.url))


@blueprint.app_template_global()
def current_url() -> str:
    return request.script_root + request.full_path


@blueprint.app_template_global()
def next_poll(url: str) -> str:
    """Return the URL that a page should go to in order to reload itself without JavaScript.

    It is `url` with a dummy query parameter, `poll`, which alternates between 1 and 2 on
    each reload. The URL has to change because the page adds a #fragment to it. Given the
    same URL with a fragment, a browser only scrolls and does not reload.
    """
    parts = urlsplit(url)
    query = [pair for pair in parse_qsl(parts.query, keep_blank_values=True) if pair[0] != "poll"]
    query.append(("poll", "2" if request.args.get("poll") == "1" else "1"))
    return f"{parts.path}?{urlencode(query, safe=',')}"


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
