// Uploading with a progress bar. The page works without this.

const files = document.getElementById("files");

files?.addEventListener("change", () => {
  const { mostBytes, mostFiles } = files.dataset;
  const bytes = [...files.files].reduce((sum, file) => sum + file.size, 0);
  const tooMuch = bytes > Number(mostBytes) || files.files.length > Number(mostFiles);
  files.setCustomValidity(tooMuch ? files.dataset.tooMuch : "");
  files.reportValidity();
});

files?.form.addEventListener("htmx:xhr:progress", ({ detail: { loaded, total } }) => {
  const bar = files.form.querySelector("progress");
  bar.hidden = false;
  if (total) bar.value = loaded / total;
});
