// The views of the user's datasets. The lesson view loads them on demand, so that they delay no first frame.
export { showUploadDialog } from "./upload_dialog.js";
export { mountWorkspace } from "./workspace.js";
