// Offers below a field: a click puts one in, and the arrow keys move between them and the field.

for (const box of document.querySelectorAll(".completing")) {
  const input = box.querySelector("input");

  box.addEventListener("click", (event) => {
    const { value } = event.target.closest(".completions button") ?? {};
    if (value === undefined) return;
    // The button is about to be replaced, and a click outside the menu would close it.
    event.stopPropagation();
    const tag = /[,"]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value;
    const earlier = input.value.slice(0, input.value.lastIndexOf(",") + 1);
    input.value = input.name === "place" ? value : `${earlier} ${tag}, `.trimStart();
    input.focus();
  });

  box.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    const stops = [input, ...box.querySelectorAll(".completions button")];
    stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
    event.preventDefault();
  });
}
