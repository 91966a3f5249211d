// Comes before every other script, in a syntax that any browser reads.
//
// A browser older than the browserslist in package.json would run the rest by halves. So it runs
// none of them, and gets the page that a browser without JavaScript gets.
(function () {
  var isSafari15 = window.CSS && CSS.supports("(-webkit-hyphens: none) and (aspect-ratio: 1)");
  var isChrome100OrFirefox97 = window.AbortSignal && "throwIfAborted" in AbortSignal.prototype;

  if (!isSafari15 && !isChrome100OrFirefox97) {
    var policy = document.createElement("meta");
    policy.httpEquiv = "Content-Security-Policy";
    policy.content = "script-src 'none'";
    document.head.appendChild(policy);
    document.addEventListener("DOMContentLoaded", function () {
      var part;
      while ((part = document.querySelector("noscript"))) part.outerHTML = part.textContent;
    });
  }

  // Safari has it from 16 on.
  if (!HTMLFormElement.prototype.requestSubmit) {
    HTMLFormElement.prototype.requestSubmit = function (submitter) {
      if (submitter) return submitter.click();
      var button = this.appendChild(document.createElement("button"));
      button.click();
      this.removeChild(button);
    };
  }
})();
