"""The playground's routes."""

import mimetypes
from typing import Annotated, TypeVar

import msgspec
from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException

from markos.errors import BadModel, BadRequest, MarkosError
from markos.model import Model
from markos.text.limits import MEGABYTE
from markos.text.reading import read_bytes
from markos.verse.form import Form
from markos.web import guards
from markos.web.order import Order, new_seed
from markos.web.studio import DOWNLOAD_NAME, Studio
from markos.web.training import Trainer
from markos.web.views import View

MAX_UPLOAD_BYTES = 10 * MEGABYTE
_MAX_JSON_BYTES = 64_000
_Body = TypeVar("_Body")


class _Click(msgspec.Struct, forbid_unknown_fields=True):
    key: str
    node: int
    pins: frozenset[int] = frozenset()
    seed: int = msgspec.field(default_factory=new_seed)


class _Comparison(msgspec.Struct, forbid_unknown_fields=True):
    order: Order
    context: Annotated[int, msgspec.Meta(ge=1, le=3)] = 2


class Playground:
    """`app` is the WSGI application. A newly trained model replaces the open one in memory only."""

    def __init__(self, studio: Studio | None = None) -> None:
        self._studio = studio
        self.trainer = Trainer(self._open)
        # Some Windows registries call scripts plain text, which a browser won't run as a module.
        mimetypes.add_type("text/javascript", ".js")
        self.app = app = Flask(__name__)
        app.before_request(guards.refuse_strangers)
        app.after_request(guards.add_headers)
        app.register_error_handler(MarkosError, _refusal)
        app.register_error_handler(HTTPException, _http_refusal)
        app.get("/")(self._page)
        app.get("/api/state")(self._state)
        app.get("/api/model")(self._download)
        app.post("/api/train")(self._train)
        app.post("/api/cancel")(self._cancel)
        app.post("/api/generate")(self._generate)
        app.post("/api/regrow")(self._regrow)
        app.post("/api/chain")(self._chain)

    def _open(self, model: Model) -> None:
        self._studio = Studio(model)

    def _opened(self) -> Studio:
        if self._studio is None:
            raise BadModel("There is no model yet. Paste or drop a text to learn from.")
        return self._studio

    def _page(self) -> Response:
        return self.app.send_static_file("index.html")

    def _state(self) -> View:
        # Progress is read first, so that "done" never comes with the model from before.
        training = self.trainer.progress._asdict()
        model = self._studio.summary if self._studio else None
        return {"model": model, "training": training, "forms": Form.names(), "max_upload": MAX_UPLOAD_BYTES}

    def _download(self) -> Response:
        headers = {"Content-Disposition": f"attachment; filename={DOWNLOAD_NAME}"}
        return Response(self._opened().model_file(), mimetype="application/json", headers=headers)

    def _train(self) -> View:
        """The text is the whole body, since Flask spools a large form to disk. `name` is only a label."""
        too_large = f"The text is over {MAX_UPLOAD_BYTES // MEGABYTE} MB. Use `markos train` for one so large."
        data = _bytes(MAX_UPLOAD_BYTES, too_large)
        name, column = request.args.get("name") or "pasted.txt", request.args.get("column") or None
        self.trainer.start(read_bytes(data, name, lines="lines" in request.args, column=column))
        return self._state()

    def _cancel(self) -> View:
        self.trainer.cancel()
        return self._state()

    def _generate(self) -> View:
        return self._opened().write(_json(Order))

    def _regrow(self) -> View:
        click = _json(_Click)
        return self._opened().regrow(click.key, click.node, click.pins, click.seed)

    def _chain(self) -> View:
        comparison = _json(_Comparison)
        return self._opened().write_serially(comparison.order, comparison.context)


def _bytes(limit: int, too_large: str) -> bytes:
    if request.content_length is None and "Transfer-Encoding" in request.headers:
        abort(411, "The request doesn't say how long it is. Send a Content-Length.")
    if (request.content_length or 0) > limit:
        abort(413, too_large)
    return request.get_data()


def _json(kind: type[_Body]) -> _Body:
    try:
        return msgspec.json.decode(_bytes(_MAX_JSON_BYTES, "The request is too long. Give fewer words."), type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise BadRequest(f"The request can't be used: {error}") from None


def _refusal(error: MarkosError) -> tuple[View, int]:
    return {"error": str(error)}, 400 if isinstance(error, BadRequest) else 422


def _http_refusal(error: HTTPException) -> tuple[View, int]:
    return {"error": error.description}, error.code or 500
