// The entry point of standalone.html, which shows the lessons without Streamlit and switches them without a page load.
import { AddressWriter } from "./address.js";
import { createController, INITIAL_TRAVERSAL } from "./host.js";

const links = [...document.querySelectorAll("nav a")];
const findLink = (lesson) => links.find((link) => link.getAttribute("href") === lesson);
const address = new AddressWriter();
const controllerCreated = createController({
  getParentElement: () => document.querySelector("main"),
  onTraversal: openCurrentUrl,
  onStateChange: (lesson, query) => address.writeQuery(findLink(lesson).pathname, query),
  onLessonOpened({ layout }) {
    const currentLink = findLink(layout.name);
    for (const link of links) link.ariaCurrent = link === currentLink ? "page" : null;
    document.title = `${currentLink.textContent} · Slopewise`;
  },
});

async function openCurrentUrl(traversal = "") {
  const controller = await controllerCreated;
  address.cancel();
  controller.openLesson(location.pathname.split("/").at(-1), location.search.slice(1), traversal);
}

for (const link of links) {
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    if (link.pathname === location.pathname) return;
    address.flush();
    history.pushState(null, "", link.href);
    scrollTo(0, 0);
    openCurrentUrl();
  });
}
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", async () =>
  (await controllerCreated).refreshTheme(),
);

openCurrentUrl(INITIAL_TRAVERSAL);
