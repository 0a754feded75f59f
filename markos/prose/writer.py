"""Writing a long text, scene after scene."""

from collections.abc import Callable, Iterator

from markos.errors import BadRequest
from markos.generate.search import Search
from markos.language.script import Person
from markos.prose.cast import Cast, CastList, named_people, own_people
from markos.prose.choosing import Chooser
from markos.prose.gate import Gate
from markos.prose.pool import Pool
from markos.prose.profile import profile_of
from markos.prose.scene import Paragraph, Scene
from markos.prose.wear import Wear


class SceneWriter:
    """It writes exactly `total_words`, or a few more if no sentence is short enough to end on."""

    def __init__(
        self, search: Search, total_words: int, record: Callable[[str], bool], cast: CastList | None = None
    ) -> None:
        corpus, self._random = search.grammars.corpus, search.random
        self.profile, self.gate = profile_of(corpus), Gate(search, record)
        self.cast = Cast(
            self._people(cast), self._random, has_narrator=self.profile.has_narrator, is_given=cast is not None
        )
        self._chooser, self._wear = Chooser(self.gate, total_words, self._random), Wear()
        self.pool = Pool(search, self.profile, self._wear, total_words)

    def _people(self, cast: CastList | None) -> list[Person]:
        if cast is None:
            return own_people(self.profile, self.gate.permits) if self.profile.has_story else []
        people = named_people(cast, self.profile)
        if refused := [each.name for each in people if not self.gate.permits(each.name)]:
            raise BadRequest(f"--cast has {refused[0]!r}, which is avoided or withheld. Choose another name.")
        return people

    @property
    def remaining(self) -> int:
        return self._chooser.remaining

    def scenes(self, stop_at: int = 0) -> Iterator[Iterator[Paragraph]]:
        """Until no more than `stop_at` words remain. Each is written as it is read."""
        while self.remaining > stop_at:
            scene = Scene(self.cast.next_company(), self.profile, self._chooser, self._wear, self._random)
            yield scene.paragraphs(self.pool.refill(), stop_at)
