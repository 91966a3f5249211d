// Checks scripts against the browserslist in package.json.
import { createRequire } from "node:module";
import browserslist from "browserslist";
import compat from "eslint-plugin-compat";

const { api, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const browsers = browserslist().map((browser) => browser.replace("ios_saf", "safari_ios").split(" "));

const isEverywhere = ({ support }) =>
  browsers.every(([name, version]) =>
    [support[name]].flat().some((way) => {
      const since = parseFloat(String(way?.version_added).replace("≤", ""));
      return since <= parseFloat(version) && !(way.flags || way.prefix || way.alternative_name);
    }),
  );

// Extras that a script asks for before it uses them.
const EXTRAS = ["Notification", "PushManager", "PushSubscription", "navigator.setAppBadge"];
const EXTRA_METHODS = ["share", "showNotification"];
const SUPPLIED = ["requestSubmit"]; // by old-browsers.js

const members = Object.entries({ ...api, ...javascript.builtins }).flatMap(([object, entries]) =>
  Object.entries(entries)
    .filter(([name, { __compat: data }]) => /^\w+$/.test(name) && data?.status?.standard_track)
    .map(([name, { __compat: data }]) => ({ object, name, isOld: EXTRAS.includes(object) || isEverywhere(data) })),
);

// The plugin misses static methods, and cannot tell that `box` in `box.showModal()` is a dialog.
// So a member is also refused by its name alone, if nothing has one of that name in all the browsers.
const bare = ({ name }) => name.replace("_static", "");
const oldNames = new Set([...members.filter(({ isOld }) => isOld).map(bare), ...EXTRA_METHODS, ...SUPPLIED]);
const tooNew = members.filter(({ name, isOld }) => !isOld && !oldNames.has(name));
const anyOf = (some) => `/^(${some.map(({ name }) => name).join("|")})$/`;
const ofElements = tooNew.filter(({ object }) => /^(HTML)?Element$/.test(object));
const statics = tooNew
  .filter(({ name }) => name.endsWith("_static"))
  .map((member) => ({ object: member.object, property: bare(member), message: "It is too new." }));

export default [
  { ignores: [".venv/"] },
  {
    plugins: { compat },
    languageOptions: { ecmaVersion: 2021 }, // Safari 15.0 lacks a part of 2022
    // Without `ignoreConditionalChecks`, any `if` would excuse anything.
    settings: { lintAllEsApis: true, ignoreConditionalChecks: true, polyfills: EXTRAS },
    rules: {
      "compat/compat": "error",
      "no-restricted-properties": ["error", ...statics],
      "no-restricted-syntax": [
        "error",
        {
          selector: `CallExpression[optional=false] > .callee > .property[name=${anyOf(tooNew)}]`,
          message: "This method is too new. Do without it, or call it with ?.()",
        },
        {
          selector: `AssignmentExpression > .left > .property[name=${anyOf(ofElements)}]`,
          message: "This property is too new. Set an attribute that old browsers know.",
        },
        { selector: ":matches(Literal[value=/:has\\(/], TemplateElement[value.raw=/:has\\(/])", message: ":has() is too new." },
      ],
    },
  },
];
