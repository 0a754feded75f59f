"""The playground's routes. Each request names its model, so that every tab can have its own."""

import mimetypes
import os
import re
from pathlib import Path
from typing import Annotated

import msgspec
import platformdirs
from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException

from markos.chain.writing.request import ChainOptions
from markos.errors import BadRequest, MarkosError, Shortfall
from markos.generate.request import phrase_of
from markos.generate.wishes import flag_of, keywords_of
from markos.text.limits import MEGABYTE
from markos.text.reading import read_bytes
from markos.text.withheld.guard import KINDS
from markos.text.words import fold
from markos.verse.form import Form
from markos.web import guards, replies
from markos.web.models import Models
from markos.web.order import SENTENCE, Order, avoided
from markos.web.replies import body, body_bytes, notices
from markos.web.revising import Edit, Place, RecentResults, Recipe, Results, row_at
from markos.web.saved_work import DRAFT_ID, Drafts, Favourites, SavedDraft
from markos.web.training import Trainer, sample_text
from markos.web.views import View, explanation, piece_view

MAX_UPLOAD_BYTES = 10 * MEGABYTE
_MAX_WORK_BYTES = 50 * MEGABYTE  # a draft of thousands of versions
_DOWNLOAD_NAME = "markos-model.json"


class _Revising(msgspec.Struct, forbid_unknown_fields=True):
    recipe: Recipe
    edit: Edit


class _Explaining(msgspec.Struct, forbid_unknown_fields=True):
    recipe: Recipe
    line: Place = 0


class _Comparing(msgspec.Struct, forbid_unknown_fields=True):
    order: Order
    context: Annotated[int, msgspec.Meta(ge=1, le=3)] = 2


class _Starring(msgspec.Struct, forbid_unknown_fields=True):
    add: list[str] = []
    remove: list[str] = []
    place: Place | None = None


def data_folder() -> Path:
    return Path(os.environ.get("MARKOS_DATA") or platformdirs.user_data_dir("markos", appauthor=False))


class Playground:
    """`app` is the WSGI application. What the user makes is kept in `folder`, and `db` is only read."""

    def __init__(self, folder: Path, db: Path | None = None) -> None:
        self._models, self._results = Models(folder / "models", db), RecentResults()
        self._favourites, self._drafts = Favourites(folder / "favourites.json"), Drafts(folder / "drafts")
        self.trainer = Trainer(self._models)
        # Some Windows registries call scripts plain text, which a browser won't run as a module.
        mimetypes.add_type("text/javascript", ".js")
        self.app = app = Flask(__name__)
        app.before_request(guards.refuse_strangers)
        app.after_request(guards.add_headers)
        app.register_error_handler(MarkosError, replies.refusal)
        app.register_error_handler(HTTPException, replies.http_refusal)
        app.get("/")(self._page)
        app.get("/api/state")(self._get_state)
        app.get("/api/model")(self._get_model)
        app.get("/api/favourites")(self._get_favourites)
        app.get("/api/drafts")(self._get_drafts)
        app.get("/api/draft")(self._get_draft)
        app.post("/api/train")(self._train)
        app.post("/api/sample")(self._sample)
        app.post("/api/cancel")(self._cancel)
        app.post("/api/remove_model")(self._remove_model)
        app.post("/api/avoided")(self._avoided)
        app.post("/api/generate")(self._generate)
        app.post("/api/chain")(self._chain)
        app.post("/api/offer")(self._offer)
        app.post("/api/explain")(self._explain)
        app.post("/api/star")(self._star)
        app.post("/api/save_draft")(self._save_draft)
        app.post("/api/delete_draft")(self._delete_draft)

    def _page(self) -> Response:
        return self.app.send_static_file("index.html")

    def _get_state(self) -> View:
        # Progress is read first, so that "done" never comes before its model.
        return {
            "training": self.trainer.progress._asdict(),
            "models": msgspec.to_builtins(self._models.summaries()),
            "forms": Form.names(),
            "wishes": {"sentence": keywords_of("gen"), "poem": keywords_of("poem")},
            "withheld": KINDS,
            "max_upload": MAX_UPLOAD_BYTES,
        }

    def _model_id(self) -> str:
        """Only an id from the list comes back, so it is safe in a path."""
        return self._models.summary(request.args.get("model")).id

    def _get_model(self) -> Response:
        content = Path(self._models.summary(request.args.get("model")).path).read_bytes()
        headers = {"Content-Disposition": f"attachment; filename={_DOWNLOAD_NAME}"}
        return Response(content, mimetype="application/json", headers=headers)

    def _train(self) -> View:
        """The text is the whole body, since Flask spools a large form to disk. `name` is only a label."""
        too_large = f"The text is over {MAX_UPLOAD_BYTES // MEGABYTE} MB. Use `markos train` for one so large."
        data, given = body_bytes(MAX_UPLOAD_BYTES, too_large), request.args
        with notices():
            text = read_bytes(
                data,
                given.get("name") or "pasted.txt",
                lines="lines" in given,
                prose="prose" in given,
                column=given.get("column") or None,
                encoding=given.get("encoding") or None,
                speaker=given.getlist("speaker"),
            )
        self.trainer.start(text, given.get("lang") or "en")
        report = f"Read {text.name}: {text.report}" if text.report.is_news else ""
        return self._get_state() | {"report": report, "speakers": [*text.report.speakers]}

    def _sample(self) -> View:
        self.trainer.start(sample_text())
        return self._get_state()

    def _cancel(self) -> View:
        self.trainer.cancel()
        return self._get_state()

    def _remove_model(self) -> View:
        """Its drafts can't be revised without it, so their texts become favourites."""
        model = self._model_id()
        texts = [draft.text for draft in self._drafts.summaries(model)]
        self._favourites.texts()  # if these can't be read, nothing is removed
        self._models.remove(model)
        self._results.forget()
        if texts:
            self._favourites.change(texts, [], None)
        self._drafts.delete_all(model)
        return self._get_state()

    def _avoided(self) -> View:
        return {"entries": avoided(body(str))}

    def _results_of(self, order: Order) -> Results:
        return self._results.of(self._models.open(*order.models), order)

    def _generate(self) -> View:
        order = body(Order)
        with notices() as told:
            results = self._results_of(order)
        pieces = [piece_view(each) for each in results.found]
        # The words that a sentence had to include start out pinned. A poem keeps them by itself.
        included = {word for phrase in order.wishes.include for word in phrase_of(phrase) if order.form == SENTENCE}
        for line in (line for piece in pieces for line in piece["lines"]):
            line["pins"] = [at for at, word in enumerate(line["words"]) if fold(word["text"]) in included]
        command = order.command([self._models.summary(id).path for id in order.models])
        return {"results": pieces, "refusal": results.refusal, "notices": told, "seed": order.seed, "command": command}

    def _offer(self) -> View:
        asked = body(_Revising, _MAX_WORK_BYTES)
        with notices():
            results = self._results_of(asked.recipe.order)
            results.version(asked.recipe)
        with notices() as told:
            return {"options": results.offer(asked.recipe, asked.edit), "notices": told}

    def _explain(self) -> View:
        asked = body(_Explaining, _MAX_WORK_BYTES)
        with notices():
            written = self._results_of(asked.recipe.order).version(asked.recipe)
        return explanation(row_at(written, asked.line).sentence)

    def _chain(self) -> View:
        """An n-gram chain's answer to the same order, and the flags that it can't follow."""
        asked = body(_Comparing)
        keywords = asked.order.keywords()
        followed = {name: value for name, value in keywords.items() if name in ChainOptions.__annotations__}
        ignored = [flag_of(name) for name in keywords if name not in (*followed, "best_of")]
        chain = self._models.chain(self._models.open(*asked.order.models), asked.context)
        try:
            return {"sentences": chain.sentences(asked.order.count, **followed), "refusal": None, "ignored": ignored}
        except Shortfall as error:
            return {"sentences": error.found, "refusal": str(error), "ignored": ignored}

    def _get_favourites(self) -> View:
        return {"favourites": self._favourites.texts()}

    def _star(self) -> View:
        change = body(_Starring, _MAX_WORK_BYTES)
        return {"favourites": self._favourites.change(change.add, change.remove, change.place)}

    def _get_drafts(self) -> View:
        return {"drafts": msgspec.to_builtins(self._drafts.summaries(self._model_id()))}

    def _get_draft(self) -> Response:
        draft = self._drafts.get(self._model_id(), _draft_id())
        return Response(msgspec.json.encode(draft), mimetype="application/json")

    def _save_draft(self) -> View:
        return msgspec.structs.asdict(self._drafts.save(self._model_id(), body(SavedDraft, _MAX_WORK_BYTES)))

    def _delete_draft(self) -> View:
        self._drafts.delete(self._model_id(), _draft_id())
        return {}


def _draft_id() -> str:
    if not re.search(DRAFT_ID, id := request.args.get("id", "")):
        raise BadRequest("A draft's id is a few hexadecimal digits.")
    return id
