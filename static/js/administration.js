// Copying a link, and uploading with a progress bar. Both pages work without this.

import { toast } from "./browse/site.js";

for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", async () => {
    const field = document.getElementById(button.dataset.copy);
    field.select();
    // Browsers offer the clipboard only over TLS and on loopback.
    await navigator.clipboard?.writeText(field.value);
    toast(navigator.clipboard ? "Copied." : "The link is selected: copy it with your keyboard.");
  });
}

const files = document.getElementById("files");

files?.addEventListener("change", () => {
  const { mostBytes, mostFiles } = files.dataset;
  const bytes = [...files.files].reduce((sum, file) => sum + file.size, 0);
  const tooMuch = bytes > Number(mostBytes) || files.files.length > Number(mostFiles);
  files.setCustomValidity(tooMuch ? "That is too much for one upload. Send it in parts, or put it on the server." : "");
  files.reportValidity();
});

files?.form.addEventListener("htmx:xhr:progress", ({ detail: { loaded, total } }) => {
  const bar = files.form.querySelector("progress");
  bar.hidden = false;
  if (total) bar.value = loaded / total;
});
