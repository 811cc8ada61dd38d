// Uploading with a progress bar, and a preview of how tables will be read. The page works without this.

const element = (id) => document.getElementById(id);

/** On the document, because a form that comes back with errors replaces the one that was sent. */
function on(type, id, listener) {
  document.addEventListener(type, (event) => event.target.id === id && listener(event));
}

on("change", "files", ({ target: files }) => {
  const { mostBytes, mostFiles } = files.dataset;
  const bytes = [...files.files].reduce((sum, file) => sum + file.size, 0);
  const tooMuch = bytes > Number(mostBytes) || files.files.length > Number(mostFiles);
  files.setCustomValidity(tooMuch ? files.dataset.tooMuch : "");
  files.reportValidity();
});

on("htmx:xhr:progress", "import", ({ target, detail: { loaded, total } }) => {
  const bar = target.querySelector("progress");
  bar.hidden = false;
  if (total) bar.value = loaded / total;
});

const TABLE = /\.(csv|tsv|xls[xm])$/i;
const WORKBOOK = /\.xls[xm]$/i;
const START = 2 ** 18; // bytes of a table that are enough for its preview
let latest = 0;

async function preview() {
  const [files, tables] = [element("files"), element("tables")];
  const { locations, csrfmiddlewaretoken } = files.form.elements;
  const body = new FormData();
  for (const field of [locations, csrfmiddlewaretoken]) body.append(field.name, field.value);
  for (const file of [...files.files].filter(({ name }) => TABLE.test(name))) {
    body.append("files", WORKBOOK.test(file.name) ? file : file.slice(0, START), file.name);
  }
  const number = ++latest;
  const reply = await fetch(tables.dataset.url, { method: "POST", body }).catch(() => null);
  const html = reply?.ok && !reply.redirected ? await reply.text() : "";
  if (number !== latest || html === tables.dataset.shown) return;
  // The same preview again would undo the admin's choices.
  tables.dataset.shown = html;
  tables.innerHTML = html.trim();
}

let typing;
on("change", "files", preview);
on("input", "locations", () => {
  clearTimeout(typing);
  typing = setTimeout(preview, 400);
});
