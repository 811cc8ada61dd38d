import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from pipeline.core.errors import Cancelled, ClassTagError
from pipeline.core.shards import in_turn
from pipeline.knowledge.downloads import PretrainedModel
from pipeline.models import Run, SiteSettings
from pipeline.runs.job import Job
from pipeline.runs.model_switches import switch_model

FILES = {"tokenizer.model": b"words" * 20, "model.safetensors": bytes(range(256)) * 40}
MODEL = PretrainedModel("maker/tiny", "a" * 40, {name: len(content) for name, content in FILES.items()})


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        content = self.server.files.get(self.path.removeprefix(f"/maker/tiny/resolve/{MODEL.revision}/"))
        if content is None:
            return self.send_error(403)
        self.send_response(200)
        for name, value in {"Content-Length": len(content), "ETag": '"1"', "X-Repo-Commit": MODEL.revision}.items():
            self.send_header(name, value)
        self.end_headers()
        return content

    def do_GET(self):
        self.wfile.write(self.do_HEAD() or b"")

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(monkeypatch, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.files = dict(FILES)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("CLASSTAG_CACHE", str(tmp_path / "cache"))
        monkeypatch.delenv("CLASSTAG_MODEL", raising=False)
        monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", False)
        monkeypatch.setattr("huggingface_hub.constants.HF_HUB_ETAG_TIMEOUT", 10)
        yield server
        server.shutdown()


def left_in(folder):
    return [path.name for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock"]


def test_it_is_downloaded_once_with_progress(hub):
    shares = []
    folder = MODEL.fetch(shares.append)
    assert {name: (folder / name).read_bytes() for name in FILES} == FILES
    assert shares == sorted(shares) and shares[0] < 0.1 and shares[-1] == 1
    hub.files.clear()
    assert MODEL.fetch() == MODEL.find() == folder


@pytest.mark.parametrize(("weights", "cause"), [(None, "403"), (b"a page that asks for a sign-in", "wrong size")])
def test_a_failed_download_says_why_and_leaves_nothing(hub, tmp_path, weights, cause):
    hub.files["model.safetensors"] = weights
    with pytest.raises(ClassTagError, match=f"could not be downloaded.*{cause}.*CLASSTAG_MODEL"):
        MODEL.fetch()
    assert MODEL.find() is None and left_in(tmp_path) == []


def test_a_cancelled_download_leaves_nothing(hub, tmp_path):
    def cancel(share):
        if share > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        MODEL.fetch(cancel)
    assert left_in(tmp_path) == []


@pytest.mark.parametrize("within", ["", "tiny"])
def test_a_chosen_folder_is_used_and_nothing_is_downloaded(hub, tmp_path, monkeypatch, within):
    folder = tmp_path / "mine" / within
    folder.mkdir(parents=True)
    monkeypatch.setenv("CLASSTAG_MODEL", str(tmp_path / "mine"))
    with pytest.raises(ClassTagError, match=r"CLASSTAG_MODEL names .*mine.*model\.safetensors"):
        MODEL.fetch()
    for name, content in FILES.items():
        (folder / name).write_bytes(content)
    assert MODEL.fetch() == folder


def test_the_choice_is_remembered_only_once_the_model_is_here(hub, db):
    def switch(wanted):
        Run.objects.all().delete()
        job = Job(Run.objects.create(kind="train", status="running"), in_turn)
        return switch_model(job, "pictures", [MODEL], wanted, 0.5)

    hub.files.clear()
    with pytest.raises(ClassTagError):
        switch(True)
    assert not SiteSettings.load().pictures
    hub.files.update(FILES)
    assert [switch(wanted) for wanted in (None, True, None, False, None)] == [False, True, True, False, False]
