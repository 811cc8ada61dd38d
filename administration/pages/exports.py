"""Exports, sidecars and backups."""

from pathlib import Path

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from administration.actions import exports as actions
from administration.forms.exports import DownloadForm, SidecarsForm
from administration.pages.base import page_with_form
from pipeline.core.errors import ClassTagError
from pipeline.library.backup import dated_name
from pipeline.wording import worded

_MOST_NAMED = 3


@page_with_form  # type: ignore[arg-type]  # a file is a response too
def exports(request: HttpRequest) -> HttpResponseBase:
    download = DownloadForm(request.POST if "download" in request.POST else None)
    sidecars = SidecarsForm(request.POST if "folder" in request.POST else None)
    try:
        if "backup" in request.POST:
            return FileResponse(actions.make_backup(), as_attachment=True, filename=dated_name())
        if download.is_valid():
            name, public = download.cleaned_data["download"], download.cleaned_data["public"]
            return FileResponse(actions.make_export(name, public=public), as_attachment=True, filename=name)
        if sidecars.is_valid():
            _write_sidecars(request, Path(sidecars.cleaned_data["folder"]), sidecars.cleaned_data["replace"])
            return redirect("administration:exports")
    except ClassTagError as error:
        messages.error(request, worded(error))
        return redirect("administration:exports")
    return render(request, "administration/exports.html", {"download": download, "sidecars": sidecars})


def _write_sidecars(request: HttpRequest, folder: Path, replace: bool) -> None:
    written = actions.write_beside_pictures(folder, replace=replace)
    messages.success(request, _("Sidecars written: %(count)s.") % {"count": written.count})
    if written.spared:
        named = ", ".join(path.name for path, cause in written.spared[:_MOST_NAMED])
        message = _("Left as they are, as another program wrote them: %(count)s, such as %(names)s.")
        messages.warning(request, message % {"count": len(written.spared), "names": named})
