// @ts-check
// Sends a browser on to a page that it can run. It is in the oldest syntax, so that any can run it.

(function () {
  /** @param {string} condition */
  function has(condition) {
    return Boolean(window.CSS && CSS.supports && CSS.supports(condition));
  }

  // This cursor came with Chromium 68.
  var canWatch = "noModule" in HTMLScriptElement.prototype && has("(cursor: grab)") && "finally" in Promise.prototype;
  var canPlay = has("selector(:has(a))") && has("(height: 1dvh)");
  if (!canWatch) location.replace("/too-old");
  else if (!canPlay && location.pathname.indexOf("/watch/") !== 0) location.replace("/watch/");
})();
