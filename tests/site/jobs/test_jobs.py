import os
from functools import partial

import psutil
import pytest

from tests.support import job_tasks as tasks
from tests.support.job_tasks import wait_for
from tests.support.pages import HTMX
from webapp.site.errors import Conflict, Forbidden, NotFound
from webapp.site.jobs import runner
from webapp.site.jobs import store as jobs_store
from webapp.site.jobs.supervisor import SILENT_SECONDS
from webapp.site.visitor import Visitor
from webapp.startup import open_site

FIRST, SECOND, THIRD = (Visitor(f"player-{n}", "127.0.0.1") for n in (1, 2, 3))


def ended(site, job_id):
    wait_for(lambda: runner.find(site, job_id).state != "running")
    return runner.find(site, job_id)


def run(site, task, **options):
    return ended(site, runner.start(site, FIRST, "test", task, **options))


def occupy(site, visitor, kind="test"):
    """A job that some other server is running."""
    job = jobs_store.StoredJob(f"{visitor.player}-{kind}", kind, visitor.player, "{}", site.now())
    with site.database.write() as connection:
        jobs_store.insert(connection, job)
    return job.id


@pytest.mark.database
def test_a_task_runs_in_another_process_at_a_lower_priority(site):
    job = run(site, tasks.describe_worker, params={"size": 3})
    assert (job.state, job.params, job.result["squares"]) == ("done", {"size": 3}, [0, 1, 4])
    assert job.result["pid"] != os.getpid()
    if psutil.WINDOWS:
        assert job.result["nice"] == psutil.BELOW_NORMAL_PRIORITY_CLASS
    else:
        assert job.result["nice"] == min(19, psutil.Process().nice() + 10)


@pytest.mark.database
def test_any_server_answers_for_a_job_and_its_files(site, settings, clock, client):
    job = run(site, partial(tasks.make_file, b"a,b\n\xff"))
    other = open_site(settings, clock)
    assert runner.find(other, job.id).files == ("worlds.csv",)
    other.database.close()
    response = client.get(f"/labs/jobs/{job.id}/files/worlds.csv")
    assert (response.data, response.mimetype) == (b"a,b\n\xff", "text/csv")
    assert "attachment" in response.headers["Content-Disposition"]
    assert client.get(f"/labs/jobs/{job.id}/files/other.csv").status_code == 404


def test_orders_do_not_come_by_standard_input_where_windows_would_hang_on_them(site):
    job = run(site, tasks.read_standard_input)
    assert (job.state, job.result) == ("done", "")


def test_a_refusal_in_the_worker_keeps_its_field_and_can_be_translated(site):
    error = run(site, tasks.refuse).error
    assert (error.field, error.values) == ("deals", {"low": 1, "high": 2})
    assert error.template == "Ask for %(low)s to %(high)s deals."


def test_a_result_too_large_to_keep_is_refused(site):
    assert "over 25 MB" in str(run(site, tasks.make_huge_file).error)


@pytest.mark.parametrize("task", [tasks.divide_by_zero, tasks.die])
def test_a_crash_is_logged_and_the_next_job_runs(site, task, caplog):
    assert "broke down" in str(run(site, task).error)
    assert "A lab job failed" in caplog.text
    assert run(site, tasks.describe_worker).state == "done"


def test_a_job_past_its_time_limit_loses_its_worker(site):
    worker = run(site, tasks.describe_worker).result["pid"]
    assert "limit of 0.2 seconds" in str(run(site, tasks.stall, seconds=0.2).error)
    assert not psutil.pid_exists(worker)


@pytest.mark.database
def test_progress_shows_and_only_the_starter_can_stop_a_job(site, client):
    worker = run(site, tasks.describe_worker).result["pid"]
    job_id = runner.start(site, FIRST, "test", tasks.stall)
    wait_for(lambda: runner.find(site, job_id).progress == 0.25)
    poll = client.get(f"/labs/jobs/{job_id}", headers=HTMX)
    assert "25%" in poll.text
    assert "HX-Trigger" not in poll.headers
    with pytest.raises(Forbidden):
        runner.stop(site, SECOND, job_id)
    runner.stop(site, FIRST, job_id)
    assert client.get(f"/labs/jobs/{job_id}", headers=HTMX).headers["HX-Trigger"] == "job-ended"
    wait_for(lambda: not psutil.pid_exists(worker))


@pytest.mark.database
def test_a_full_queue_refuses_but_a_visitor_may_replace_their_own_job(site, monkeypatch):
    monkeypatch.setattr(runner, "MAX_WAITING", 0)
    older, other = occupy(site, FIRST), occupy(site, SECOND)
    with pytest.raises(runner.Busy, match="try again"):
        runner.start(site, THIRD, "test", tasks.describe_worker)
    assert run(site, tasks.describe_worker).state == "done"
    assert "newer calculation" in str(runner.find(site, older).error)
    assert runner.find(site, other).state == "running"


@pytest.mark.database
def test_jobs_wait_in_order_and_show_their_place(site, client):
    running = [occupy(site, FIRST), occupy(site, SECOND)]
    late = [Visitor(f"late-{n}", "") for n in range(3)]
    waiting = [runner.start(site, visitor, "test", tasks.describe_worker) for visitor in late]
    assert [runner.find(site, job_id).place for job_id in running + waiting] == [0, 0, 1, 2, 3]
    runner.stop(site, late[0], waiting[0])
    assert "number 2 in the queue" in client.get(f"/labs/jobs/{waiting[2]}", headers=HTMX).text
    runner.stop(site, FIRST, running[0])
    assert [ended(site, job_id).state for job_id in waiting] == ["failed", "done", "done"]


@pytest.mark.database
def test_a_class_that_asks_the_same_shares_one_job_that_nobody_can_take_from_it(site):
    running = [occupy(site, FIRST), occupy(site, SECOND)]
    pupils = [Visitor(f"pupil-{n}", "") for n in range(40)]
    [shared] = {runner.start(site, p, "test", tasks.describe_worker, {"n": 1}) for p in pupils}
    with pytest.raises(Conflict, match="Others are waiting"):
        runner.stop(site, pupils[0], shared)
    other = runner.start(site, pupils[0], "test", tasks.describe_worker, {"n": 2})
    runner.stop(site, FIRST, running[0])
    assert [ended(site, job_id).state for job_id in (shared, other)] == ["done", "done"]


def test_the_jobs_of_a_dead_server_fail_and_free_their_places(site, clock):
    lost = occupy(site, SECOND)
    occupy(site, THIRD)
    clock.time += SILENT_SECONDS + 1
    assert "interrupted" in str(runner.find(site, lost).error)
    assert run(site, tasks.describe_worker).state == "done"


def test_the_same_question_can_reuse_its_answer(site):
    ids = [run(site, tasks.describe_worker, params={"n": n}, reuse=True).id for n in (1, 2, 1)]
    assert ids[0] == ids[2] != ids[1]


def test_a_job_of_another_kind_is_not_found(site):
    assert isinstance(runner.find(site, occupy(site, FIRST), "other").error, NotFound)


@pytest.mark.database
def test_old_jobs_are_swept_with_their_files(site, clock):
    old = run(site, partial(tasks.make_file, b"x"))
    clock.time += runner.KEPT_SECONDS + 1
    run(site, tasks.describe_worker)
    assert "no longer kept" in str(runner.find(site, old.id).error)
    with pytest.raises(NotFound):
        runner.download(site, old.id, "worlds.csv")


@pytest.mark.database
@pytest.mark.parametrize(("limit", "value"), [("KEPT_BYTES", 2500), ("KEPT_JOBS", 2)])
def test_the_oldest_results_go_when_too_much_is_kept(site, monkeypatch, limit, value):
    monkeypatch.setattr(runner, limit, value)
    ids = [run(site, partial(tasks.make_file, bytes(1000))).id for _ in range(4)]
    assert [runner.find(site, job_id).state for job_id in ids] == ["failed", "done", "done", "done"]
