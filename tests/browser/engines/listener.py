"""WebKit's driver does not read the console, so the tests' club opens each page with a listener."""

from django.http import HttpResponse

SCRIPTS = {
    "/listener.js": """
      sessionStorage.faults = sessionStorage.faults || "";
      const note = (fault) => (sessionStorage.faults += fault + "\\n");
      const write = console.error;
      console.error = (...words) => (note(words.join(" ")), write(...words));
      addEventListener("error", (e) => note(e.message || e.target.src || e.target.href), true);
      addEventListener("unhandledrejection", (e) => note(e.reason));
      addEventListener("securitypolicyviolation", (e) => note(e.violatedDirective));

      if (document.cookie.includes("too-old")) {
        delete AbortSignal.prototype.throwIfAborted;
        CSS.supports = () => false;
      }
      if (document.cookie.includes("ios-15")) {
        delete HTMLFormElement.prototype.requestSubmit;
        delete AbortSignal.prototype.throwIfAborted;
        delete AbortSignal.timeout;
        delete Array.prototype.at;
        delete window.BroadcastChannel;
        delete window.structuredClone;
      }""",
    "/faulty.js": """
      console.error("a logged fault");
      Promise.reject(new Error("a rejected fault"));
      document.head.append(Object.assign(document.createElement("script"), { src: "/missing.js" }));
      document.head.append(Object.assign(document.createElement("script"), { text: "inline" }));
      throw new Error("a thrown fault");""",
}


def add_listener(get_response):
    def middleware(request):
        if script := SCRIPTS.get(request.path):
            return HttpResponse(script, content_type="text/javascript")
        response = get_response(request)
        if not response.streaming and b"<head>" in response.content:
            listening = b'<head><script src="/listener.js"></script>'
            response.content = response.content.replace(b"<head>", listening)
        return response

    return middleware
