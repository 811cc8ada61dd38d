// What lies under the clusters: a tile server's streets if one is set, or else the built-in outlines and names.

const LETTER = 6.5;
const LINE = 26;

export function addBase(map, { tiles, credit, names }, inView, beside) {
  // Leaflet takes a credit as HTML.
  const asText = (text) => Object.assign(document.createElement("span"), { textContent: text }).outerHTML;
  const credits = L.control.attribution({ prefix: false }).addTo(map);
  if (tiles) {
    // Tile servers ask who is calling, and the site otherwise tells no other host.
    L.tileLayer(tiles, { referrerPolicy: "origin" }).addTo(map);
    if (credit) credits.addAttribution(asText(credit));
    return;
  }
  L.tileLayer("/map/{z}/{x}/{y}.svg").addTo(map);
  credits.addAttribution("Natural Earth, GeoNames");

  map.createPane("names").style.zIndex = 450;
  const labels = L.layerGroup().addTo(map);

  async function rename() {
    const view = inView();
    const reply = await fetch(`${names}?bounds=${view}`).catch(() => null);
    if (!reply?.ok) return;
    const { towns, places } = await reply.json();
    if (view !== inView()) return;
    labels.clearLayers();
    const taken = [];
    for (const place of places) {
      const position = beside(place);
      const point = map.latLngToContainerPoint(position);
      const width = place.name.length * LETTER + LINE;
      const corner = point.subtract([towns ? 0 : width / 2, 0]);
      const room = L.bounds(corner, corner.add([width, LINE]));
      if (taken.some((other) => other.overlaps(room))) continue;
      taken.push(room);
      const icon = L.divIcon({ html: asText(place.name), className: `place-name${towns ? " town" : ""}`, iconSize: [0, 0] });
      labels.addLayer(L.marker(position, { icon, pane: "names", interactive: false, keyboard: false }));
    }
  }

  map.on("moveend", rename);
  rename();
}
