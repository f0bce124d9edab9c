"use strict";
const byId = (id) => document.getElementById(id);
const form = byId("form");
// A chosen file is sent as its own bytes until its text is edited.
let chosen = null;
let edits = 0;

function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(new Error("The file could not be read. If it has changed, choose it again."));
    reader.readAsDataURL(blob);
  });
}

function preview(bytes) {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

function guessKind() {
  const opening = byId("text").value.slice(0, 4000);
  const fields = opening.match(/prompt.version|answer.system|brand.mentioned|target.domain.cited/gi) ?? [];
  form.elements.kind.value = new Set(fields).size > 1 ? "observations" : "answer";
}

function showError(message) {
  byId("error").textContent = message;
  byId("error").hidden = !message;
}

// A verdict beside text that it is not about would mislead.
function markStale() {
  if (!byId("result").hasChildNodes()) return;
  byId("result").classList.add("stale");
  byId("status").textContent = "The input has changed since this check.";
}

async function request() {
  const file = chosen ?? new File([byId("text").value], "pasted");
  if (!file.size) throw new Error("Paste some text, or choose a file.");
  const body = { kind: form.elements.kind.value, name: file.name, content: await base64(file) };
  const [sources] = byId("sources").files;
  if (sources) Object.assign(body, { sources_name: sources.name, sources: await base64(sources) });
  body.target_domain = byId("target").value;
  const headers = { "Content-Type": "application/json", Authorization: `Bearer ${byId("token").value.trim()}` };
  const response = await fetch("page", { method: "POST", headers, body: JSON.stringify(body) }).catch(() => {
    throw new Error("The service did not answer. Is it still running?");
  });
  if (response.status === 401) throw new Error("The token is missing or wrong.");
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

async function check() {
  if (byId("check").disabled) return;
  const [result, download, editsAtStart] = [byId("result"), byId("download"), edits];
  result.replaceChildren();
  result.classList.remove("stale");
  download.hidden = byId("check").disabled = true;
  byId("status").textContent = "Checking…";
  showError("");
  try {
    const reply = await request();
    result.innerHTML = reply.html; // escaped by the service, and the page's policy lets no script in it run
    URL.revokeObjectURL(download.href);
    download.href = URL.createObjectURL(new Blob([reply.json], { type: "application/json" }));
    download.hidden = false;
    result.focus({ preventScroll: true });
    byId("check").scrollIntoView();
  } catch (error) {
    showError(error.message);
  }
  byId("check").disabled = false;
  byId("status").textContent = "";
  if (edits !== editsAtStart) markStale();
}

async function choose(file) {
  if (!file) return;
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    chosen = new File([bytes], file.name);
    byId("text").value = preview(bytes);
  } catch {
    return showError(`${file.name} could not be read. Is it a folder?`);
  }
  edits += 1;
  guessKind();
  await check();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  check();
});
form.addEventListener("input", () => {
  edits += 1;
  markStale();
});
byId("text").addEventListener("input", (event) => {
  chosen = null;
  byId("file").value = "";
  if (event.inputType === "insertFromPaste" || event.data?.length > 1) guessKind();
});
byId("text").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) check();
});
byId("file").addEventListener("change", (event) => choose(event.target.files[0]));
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files") || event.target === byId("sources")) return;
    event.preventDefault();
    form.classList.toggle("dragging", type === "dragover");
    if (type !== "drop") return;
    if (event.dataTransfer.files.length > 1) return showError("Drop one file at a time.");
    byId("file").value = "";
    choose(event.dataTransfer.files[0]);
  });
}
