import pytest
from click.testing import CliRunner

from webapp.cli import inkmatch


@pytest.fixture
def command(settings, tmp_path):
    def run(*arguments, content=None, home=settings.home, **options):
        if content is not None:
            (tmp_path / "list").write_bytes(
                content.encode() if isinstance(content, str) else content
            )
            arguments = (*arguments, str(tmp_path / "list"))
        environment = {
            "INKMATCH_HOME": str(home),
            "INKMATCH_DATABASE_URL": settings.database_url,
            "INKMATCH_ADMIN_PASSWORD": "",
        }
        return CliRunner(env=environment).invoke(
            inkmatch, arguments, **{"catch_exceptions": False} | options
        )

    return run
