// The map of a selection, in Leaflet. The server clusters the photos, and each cluster or view is a filter.

import { addBase } from "./map-base.js";
import { language, photoCount, toast } from "./site.js";

const element = document.getElementById("map");
const areaLink = document.getElementById("map-area");
const { bounds, area, clusters: clustersUrl, photos: photosUrl } = element.dataset;
const DEEPEST = element.dataset.tiles ? 18 : 14;
const CLUSTER_SPACING = 48;
const MARKER_ROOM = 44;
const FEW = 12;
const compact = new Intl.NumberFormat(language, { notation: "compact" });

const map = L.map(element, {
  minZoom: 0,
  maxZoom: DEEPEST,
  maxBounds: L.latLngBounds([-85, -900], [85, 900]),
  worldCopyJump: true,
  attributionControl: false,
  zoomControl: false,
  // The built-in tiles are translucent, and would darken the old ones while fading in.
  fadeAnimation: false,
});
L.control.zoom({ zoomInTitle: element.dataset.zoomIn, zoomOutTitle: element.dataset.zoomOut }).addTo(map);
const markers = L.layerGroup().addTo(map);
let request;

function withParameters(url, parameters) {
  const address = new URL(url, location);
  for (const [name, value] of Object.entries(parameters)) address.searchParams.set(name, value);
  return address;
}

function boundsOf(written) {
  const [west, south, east, north] = written.split(",").map(Number);
  return L.latLngBounds([south, west], [north, east < west ? east + 360 : east]);
}

function inView() {
  const view = map.getBounds();
  const [west, east] = [view.getWest(), view.getEast()];
  const across = east - west >= 360 ? [-180, 180] : [west, east].map((lon) => L.Util.wrapNum(lon, [-180, 180], true));
  const edges = [across[0], Math.max(view.getSouth(), -90), across[1], Math.min(view.getNorth(), 90)];
  return edges.map((edge) => Number(edge.toFixed(5))).join();
}

/** The copy of a position that is nearest to the middle of the view, since the world repeats sideways. */
function beside({ lat, lon }) {
  return L.latLng(lat, lon + 360 * Math.round((map.getCenter().lng - lon) / 360));
}

/** Clusters that would cover one another become one, which has no area of its own and only zooms in. */
function apart(clusters) {
  if (map.getZoom() >= DEEPEST) return clusters;
  const kept = [];
  for (const cluster of clusters.toSorted((a, b) => b.count - a.count)) {
    const point = map.project(beside(cluster));
    const over = kept.find((other) => other.point.distanceTo(point) < MARKER_ROOM);
    if (over) Object.assign(over, { count: over.count + cluster.count, area: null });
    else kept.push({ ...cluster, point });
  }
  return kept;
}

function choose(cluster) {
  const zoomsIn = !cluster.area || (cluster.count > FEW && map.getZoom() < DEEPEST);
  if (zoomsIn) map.setView(beside(cluster), Math.min(map.getZoom() + 2, DEEPEST));
  else location.assign(withParameters(photosUrl, { area: cluster.area }));
}

function markerOf(cluster) {
  const content = document.createElement("span");
  if (cluster.thumbnail) content.append(Object.assign(new Image(), { src: cluster.thumbnail, alt: "" }));
  content.append(Object.assign(document.createElement("b"), { textContent: compact.format(cluster.count) }));
  const size = Math.round(32 + 3.5 * Math.log10(cluster.count));
  const icon = L.divIcon({ html: content, className: "cluster", iconSize: [size, size] });
  return L.marker(beside(cluster), { icon, title: photoCount(cluster.count), riseOnHover: true })
    .on("click", () => choose(cluster))
    .on("keydown", ({ originalEvent }) => originalEvent.key === "Enter" && choose(cluster));
}

async function refresh() {
  request?.abort();
  request = new AbortController();
  const view = inView();
  const across = Math.min(32, Math.ceil(Math.max(map.getSize().x, map.getSize().y) / CLUSTER_SPACING));
  let found;
  try {
    const reply = await fetch(withParameters(clustersUrl, { bounds: view, across }), { signal: request.signal });
    if (!reply.ok) throw new Error(reply.statusText);
    found = await reply.json();
  } catch (error) {
    if (error.name !== "AbortError") toast(element.dataset.failed);
    return;
  }
  markers.clearLayers();
  for (const cluster of apart(found.clusters)) markers.addLayer(markerOf(cluster));
  areaLink.href = withParameters(photosUrl, { area: view });
  areaLink.textContent = element.dataset.show.replace("{photos}", photoCount(found.count));
  areaLink.hidden = !found.count || !new URLSearchParams(location.search).has("at");
  return found.count;
}

function positionIn(address) {
  const at = address?.searchParams.get("at")?.split(",").map(Number);
  return at?.length === 3 && at.every(Number.isFinite) ? at : null;
}

/** Where the map was before a filter was chosen, unless that filter is an area. */
function earlierPosition() {
  const before = URL.canParse(document.referrer) ? new URL(document.referrer) : null;
  const sameMap = before?.origin === location.origin && before.pathname === location.pathname;
  return sameMap && (!area || before.searchParams.getAll("area").includes(area)) ? positionIn(before) : null;
}

function showAll() {
  map.fitBounds(boundsOf(bounds), area ? { maxZoom: DEEPEST } : { maxZoom: 11, padding: [24, 24] });
}

function keepPosition() {
  const { lat, lng } = map.getCenter().wrap();
  const position = [lat.toFixed(4), lng.toFixed(4), map.getZoom()].join();
  history.replaceState(history.state, "", withParameters(location.href, { at: position }));
}

const addressed = positionIn(new URL(location));
const at = addressed ?? earlierPosition();
if (at) {
  map.setView(at.slice(0, 2), at[2]);
  keepPosition();
} else {
  showAll();
}
if (area) L.rectangle(boundsOf(area), { className: "chosen-area", interactive: false }).addTo(map);
addBase(map, element.dataset, inView, beside);
map.on("moveend", keepPosition).on("moveend", refresh);
// The new filter may have left no photo where the map was.
if ((await refresh()) === 0 && at && !addressed) showAll();
