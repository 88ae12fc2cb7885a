"""The form in which a player sets their nickname, shared by every page that offers it."""

from typing import Self

from webapp.core.errors import N_
from webapp.play.nicknames import service
from webapp.play.nicknames.names import LONGEST, tag_of
from webapp.web.context import current_site, current_visitor
from webapp.web.fields import Text
from webapp.web.forms import Form


class NicknameForm(Form):
    nickname = Text(N_("Your nickname (optional)"))
    longest = LONGEST

    @classmethod
    def as_stored(cls) -> Self:
        return cls(nickname=service.get(current_site(), current_visitor()))

    @property
    def tag(self) -> str:
        return tag_of(current_visitor().player)
