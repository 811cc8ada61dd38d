// Loads the next page of results before it is reached, and on return to this page loads as many again.

const results = document.getElementById("results");
const AHEAD = "1500px";
let pages = 1;
let loading = null;

const nextLink = () => results?.querySelector(".next a");
const observer = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && loadMore(), {
  rootMargin: AHEAD,
});

/** Resolves to whether there was another page. If loading fails, the link stays and can be followed. */
export function loadMore() {
  const link = nextLink();
  if (!link) return Promise.resolve(false);
  loading ??= htmx
    .ajax("GET", link.href, { source: link, target: link.parentElement, swap: "outerHTML" })
    .catch(() => {})
    .then(() => {
      loading = null;
      if (link.isConnected) return false;
      pages += 1;
      watch();
      return true;
    });
  return loading;
}

function watch() {
  observer.disconnect();
  if (nextLink()) observer.observe(nextLink());
}

export function rememberPlace(address = location.href) {
  history.replaceState({ ...history.state, pages, top: scrollY }, "", address);
}

export async function restorePlace() {
  if (!results) return;
  const { pages: wanted = 1, top } = history.state ?? {};
  while (pages < wanted && (await loadMore()));
  // The browser has already tried, while the page was still too short.
  if (wanted > 1) scrollTo(0, top);
  watch();
  let timer;
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(() => rememberPlace(), 150);
  });
}
