// Checks stylesheets against the browserslist in package.json.
import autoprefixer from "autoprefixer";
import postcss from "postcss";
import stylelint from "stylelint";

const { report } = stylelint.utils;

// Each knows features that the other does not.
const CHECKS = {
  plugins: ["stylelint-browser-compat", "stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/browser-compat": [true, { allow: { partialImplementation: true } }],
    "plugin/no-unsupported-browser-features": [true, { ignorePartialSupport: true }],
  },
};

// A page works and reads the same in a browser that ignores these.
const POLISH = new RegExp(
  "^(-webkit-.*|accent-color|backdrop-filter|contain|container(-.*)?|field-sizing|overscroll-behavior.*" +
    "|resize|scrollbar-.*|text-size-adjust|text-wrap|touch-action)$",
);

// An old browser skips these blocks whole.
const isGuard = ({ name, params }) => name === "container" || (name === "supports" && !/^not\b/.test(params));
const isGuarded = (node) => node && (isGuard(node) || isGuarded(node.parent));

// A value with var() is taken unread, and so wipes out the one before it.
const hasFallback = (node) =>
  node.type === "decl" && node.prev()?.prop === node.prop && !node.variable && !node.value.includes("var(");

const isHarmless = (node) =>
  isGuarded(node) || hasFallback(node) || POLISH.test(node.prop) || /^[^,]*::-(webkit|moz)-[^,]*$/.test(node.selector);

const run = (plugin, copy) => postcss(plugin).process(copy, { from: copy.source.input.file });

const supported = stylelint.createPlugin("ginclub/supported", () => async (root, result) => {
  const warnings = (await run(stylelint({ config: CHECKS }), root.clone())).warnings();
  for (const { node, text } of new Map(warnings.map((warning) => [warning.node, warning])).values()) {
    const [message] = text.split(/ is not supported/);
    if (!isHarmless(node)) report({ ruleName: "ginclub/supported", result, node, message: `Too new: ${message}` });
  }
});

// Those checks pass `mask` where only `-webkit-mask` works. So whatever Autoprefixer would add is missing.
const prefixed = stylelint.createPlugin("ginclub/prefixed", () => async (root, result) => {
  const copy = root.clone();
  const written = new Set();
  copy.walkDecls((declaration) => void written.add(declaration));
  await run(autoprefixer({ remove: false, supports: false }), copy);
  copy.walkDecls(/^-webkit-/, (node) => {
    if (!written.has(node)) report({ ruleName: "ginclub/prefixed", result, node, message: `Add ${node.prop} before it.` });
  });
});

export default {
  plugins: [supported, prefixed],
  rules: { "ginclub/supported": true, "ginclub/prefixed": true },
};
