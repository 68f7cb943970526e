/**
 * Moves a link's secret from the fragment into the form. The fragment reaches no log or referrer;
 * the history entry keeps the secret over a reload without showing it in the address bar.
 */

function takeKey() {
  const field = document.querySelector('input[name="key"]');
  const key = location.hash.slice(1) || history.state?.key || field?.getAttribute("value") || "";
  history.replaceState({ key }, "", location.pathname + location.search);
  if (!(field instanceof HTMLInputElement) || !field.form) return;
  field.value = key;
  field.form.hidden = !key;
  document.getElementById("key-missing")?.toggleAttribute("hidden", Boolean(key));
}

window.addEventListener("hashchange", () => {
  const namesAnElement = document.getElementById(location.hash.slice(1)) !== null;
  if (!namesAnElement) takeKey();
});
takeKey();
