// What the Streamlit host and the standalone host share.
import { LessonController } from "./controller.js";
import { DatasetStore } from "./storage/dataset_store.js";
import { TabState } from "./storage/tab_state.js";
import { DatasetClient } from "./transport/dataset_client.js";
import { ServerClient } from "./transport/server_client.js";
import { SocketTransport } from "./transport/socket_transport.js";
import { LessonView } from "./views/lesson_view.js";

const SERVER_URL = new URL("../../", import.meta.url); // this module is served from static/<version>/ under it

/** `OpenRequest.traversal` for the address that this document was loaded with. */
export const INITIAL_TRAVERSAL =
  performance.getEntriesByType("navigation")[0]?.type === "back_forward" ? "cross_document" : "";

/**
 * Resolves to the tab's controller, once the stored datasets are listed.
 * @param {object} host `onStateChange` and `onLessonOpened` of a Host, and the following members.
 * @param {() => Element} host.getParentElement Holds the view or the placeholder.
 * @param {(traversal: string) => void} host.onTraversal Called after Back or Forward, unless the page loads.
 */
export async function createController({ getParentElement, onTraversal, ...host }) {
  const server = new ServerClient(SERVER_URL);
  const transport = new SocketTransport(SERVER_URL, server);
  const [datasets, tabState] = [new DatasetStore(new DatasetClient(server)), new TabState()];
  const placeholder = Object.assign(document.createElement("p"), { role: "status" });
  const controller = new LessonController(
    transport,
    {
      ...host,
      createView: (layout) => new LessonView(getParentElement(), layout, controller),
      showPlaceholder(message) {
        placeholder.textContent = message;
        if (message) getParentElement()?.append(placeholder);
        else placeholder.remove();
      },
    },
    datasets,
    tabState,
  );
  transport.connect();
  await datasets.load();
  addEventListener("popstate", () => onTraversal("same_document"));
  addEventListener("pageshow", async ({ persisted }) => {
    if (!persisted) return;
    tabState.load(); // another document has used the storage while this one was in the back/forward cache
    await datasets.load();
    transport.connect();
    onTraversal("cross_document");
  });
  return controller;
}
