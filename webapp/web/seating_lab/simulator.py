"""Whole tournaments, simulated as a background job."""

from functools import partial

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.core.errors import InputError
from webapp.core.seating import PRESETS
from webapp.services.jobs import runner
from webapp.services.seating_lab import limits, trials
from webapp.services.seating_lab.trials import Trial
from webapp.web.context import current_site, current_visitor
from webapp.web.errors import status_of
from webapp.web.seating_lab.address import number

KIND = "seating-trial"
_NUMBERS = "players", "seats", "tournaments", "seed"


def show(error: InputError | None = None) -> str:
    job_id = request.args.get("job")
    return render_template(
        "seating/simulator.html",
        form=vars(Trial()) | request.values.to_dict(),
        job=runner.find(current_site(), job_id, KIND) if job_id else None,
        presets=PRESETS,
        limits=limits,
        error=error,
    )


def start() -> ResponseReturnValue:
    try:
        numbers = {name: number(name, getattr(Trial, name)) for name in _NUMBERS}
        trial = Trial(preset=request.form.get("preset", Trial.preset), **numbers)
        task = partial(trials.run, trial)
        job_id = runner.start(current_site(), current_visitor(), KIND, task, params=vars(trial))
    except InputError as error:
        return show(error), status_of(error)
    return redirect(url_for(".simulator", job=job_id, _anchor="results", **vars(trial)), 303)
