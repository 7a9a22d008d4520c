// Draws the page for the address, and connects the controls and the keys to it.

const THEME_KEY = "cvarc-report-theme";
const darkPreference = matchMedia("(prefers-color-scheme: dark)");

/** @param {string} theme */
function showTheme(theme) {
    document.documentElement.dataset.theme = theme;
    fill(byId("theme"), theme === "dark" ? "Light" : "Dark");
}

/** A browser may refuse storage to a local file, and the choice then lasts until the page is left. */
function themeStorage() {
    try {
        return localStorage;
    } catch {
        return null;
    }
}

function followThemePreference() {
    showTheme(themeStorage()?.getItem(THEME_KEY) ?? (darkPreference.matches ? "dark" : "light"));
}

function toggleTheme() {
    const theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
    showTheme(theme);
    themeStorage()?.setItem(THEME_KEY, theme);
}

/**
 * Where the reader last was among profiles, cvars or findings, on the present platform and bucket.
 * @param {string} noun
 */
function tabAddress(noun) {
    const last = lastVisits.get(noun);
    const resumes = noun !== here.noun && last?.platform === here.platform;
    return resumes ? { ...last, bucket: here.bucket } : addressOf(noun, "");
}

function drawControls() {
    const problemCount = countFindings("error") + countFindings("warning");
    const badge = problemCount > 0 ? make("span", { class: "chip warning" }, String(problemCount)) : null;
    const tabs = NOUNS.map((noun) => {
        const attributes = { id: `${noun}s`, "aria-current": noun === here.noun };
        const label = `${noun[0].toUpperCase()}${noun.slice(1)}s`;
        return link(tabAddress(noun), attributes, label, noun === "finding" ? badge : null);
    });
    fill(byId("nouns"), tabs);
    for (const key of /** @type {const} */ (["platform", "bucket", "beside", "find", "search"])) {
        if (control(key).value !== here[key]) control(key).value = here[key];
    }
    control("differs").checked = here.differs !== "";
    control("find").placeholder = here.noun === "finding" ? "Search findings" : `Find a ${here.noun}`;
    control("search").placeholder = `Search ${here.view === "values" ? "cvars" : here.view}`;
    document.title = visible([here.name, report.title, "cvarc report"].filter(Boolean).join(" · "));
}

/**
 * @param {boolean} hasTable
 * @param {boolean} hasSheet
 */
function showPanes(hasTable, hasSheet) {
    byId("values").hidden = !hasTable;
    byId("legend").hidden = !hasTable || hasSheet;
    byId("sheet").hidden = !hasSheet;
}

/**
 * @param {Address} before
 * @returns {Content}
 */
function currentView(before) {
    const missing =
        missingChoice("platform", platforms.map((platform) => platform.name)) ??
        missingChoice("bucket", report.buckets) ??
        (here.noun === "profile" ? missingProfileView() : null);
    const profile = missing ? undefined : currentProfile();
    const keepsTable = profile && here.view === "values" && comparedNames().every((it) => profileNamed(it));
    document.body.dataset.view = profile ? here.view : here.noun;
    byId("tabs").hidden = byId("tools").hidden = !profile;
    fill(byId("heading"));
    fill(byId("tally"));
    if (!keepsTable) showPanes(false, true);
    drawExplanation(profile !== undefined);
    if (missing) return missing;
    if (profile) return profileView(profile, before);
    return here.noun === "cvar" ? cvarView() : findingsView();
}

/**
 * Whether two addresses show the same things, if with other values, so that the reader keeps their place.
 * @param {Address} one
 * @param {Address} other
 */
function isSameSheet(one, other) {
    /** @type {(keyof Address)[]} */
    const keys = one.noun === "profile" ? ["noun", "view", "search"] : ["noun", "name", "find", "code"];
    return keys.every((key) => one[key] === other[key]);
}

function focusView() {
    byId(byId("values").hidden ? "sheet" : "values").focus();
}

/** Enter in a search goes to its result or, if it found nothing, to the first thing suggested. */
function enterView() {
    endGesture();
    const suggestion = byId("sheet").querySelector(".missing a");
    if (suggestion instanceof HTMLElement) suggestion.click();
    focusView();
}

/**
 * @param {Address} before
 * @param {Place} [past] Where the reader was when they left this address.
 */
function drawPage(before, past) {
    const focused = document.activeElement;
    const keepsSheet = isSameSheet(here, before);
    const present = presentPlace();
    const place = past ?? (keepsSheet && here.name === before.name ? present : null);
    const anchor = !past && keepsSheet && togglesPanel(before) ? anchorOf(present) : null;
    Object.assign(folds, { unfolded: new Map(place?.unfolded), listsSoFar: 0 });
    drawControls();
    drawCaveat();
    drawList();
    fill(byId("sheet"), currentView(before));
    byId("sheet").scrollTop = keepsSheet ? present.scrolls[2] : 0;
    if (past) [byId("values").scrollTop, byId("values").scrollLeft, byId("sheet").scrollTop] = past.scrolls;
    if (anchor) returnToAnchor(anchor);
    const lostFocus = focused && (!focused.isConnected || focused.closest("[hidden]"));
    const stop = past || lostFocus ? stopAt(place?.focus ?? null) : null;
    if (stop) stop.focus({ preventScroll: true });
    else if (lostFocus) focusView();
}

/** @param {Address} before */
function togglesPanel(before) {
    return Boolean(here.explain) !== Boolean(before.explain);
}

let lastClickToggledPanel = false;

/**
 * The page follows its own links, so that it can tell them from Back. Other clicks open a new tab as usual.
 * @param {MouseEvent} event
 */
function onClick(event) {
    // The panel moves what is under the pointer, so the second half of a double click would hit something else.
    const isStray = event.detail > 1 && lastClickToggledPanel;
    if (isStray) event.preventDefault();
    else lastClickToggledPanel = false;
    const anchor = event.target instanceof Element ? event.target.closest("a") : null;
    if (!anchor || event.defaultPrevented || isModified(event)) return;
    event.preventDefault();
    const before = here;
    anchor.focus({ preventScroll: true });
    go(parseAddress(anchor.getAttribute("href") ?? ""));
    lastClickToggledPanel = togglesPanel(before);
}

/** Esc drops what was typed, unless the view already shows what it found. */
function leaveSearch() {
    control("compare").value = "";
    const foundNothing = latestGesture === "find" && byId("sheet").querySelector(".missing");
    if (foundNothing) go(gestureStart, "find");
    endGesture();
    focusView();
}

/** @param {string} id */
function focusSearch(id) {
    control(id).focus();
    control(id).select();
}

/** @param {string} noun */
function findAmong(noun) {
    if (noun !== here.noun) go(tabAddress(noun));
    focusSearch("find");
}

/** @param {KeyboardEvent} event */
function onPageKey(event) {
    const hasTools = !byId("tools").hidden;
    const hasValues = hasTools && here.view === "values";
    /** @type {Record<string, () => unknown>} */
    const actions = {
        p: () => findAmong("profile"),
        c: () => findAmong("cvar"),
        f: () => findAmong("finding"),
        "/": () => focusSearch(hasTools ? "search" : "find"),
        "+": () => hasValues && focusSearch("compare"),
        d: () => hasValues && go({ differs: here.differs ? "" : "on" }),
        j: () => document.getElementById("next")?.click(),
        k: () => document.getElementById("previous")?.click(),
        t: toggleTheme,
        "?": () => /** @type {HTMLDialogElement} */ (byId("keys")).showModal(),
        Escape: () => go({ explain: "", on: "" }),
    };
    offeredTabs().forEach((view, index) => {
        const profileAddress = here.noun === "profile" ? here : tabAddress("profile");
        actions[index + 1] = () => go({ ...profileAddress, ...showingTab(view) });
    });
    const target = event.target instanceof Element ? event.target : document.body;
    const isTyping = target.matches("[type=search], select");
    if (isTyping && event.key === "Escape") {
        event.preventDefault();
        leaveSearch();
    }
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (isTyping || isShortcut || byId("keys").hasAttribute("open") || !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]();
}

/**
 * A profile or cvar that the new platform has stays on show.
 * @param {string} platform
 */
function changePlatform(platform) {
    const target = platformNamed(platform) ?? platforms[0];
    const losesProfile = here.noun === "profile" && !profileNamed(here.name, target);
    const kept = comparedNames().filter((other) => profileNamed(other, target));
    const explain = cvarNamed(here.explain, target) ? here.explain : "";
    const missedHere = here.noun === "profile" && here.find && bestMatch(target.profiles, here.find)?.name;
    const fresh = missedHere ? { name: missedHere } : { name: "", find: "" };
    go({ platform, with: kept.join("\n"), explain, on: "", ...(losesProfile ? fresh : {}) });
}

/** @param {KeyboardEvent} event */
function onSearchKey(event) {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    if (event.key === "Enter") enterView();
    else focusView();
}

function connectControls() {
    /** @type {Record<string, (input: HTMLInputElement) => void>} */
    const readers = {
        platform: ({ value }) => changePlatform(value),
        bucket: ({ value }) => go({ bucket: value }),
        beside: ({ value }) => go({ beside: value, on: "" }),
        differs: ({ checked }) => go({ differs: checked ? "on" : "" }),
        compare: () => typedNames().every((name) => profileNamed(name)) && addTypedComparison(),
        find: ({ value }) => onFind(value),
        search: ({ value }) => go({ search: value, explain: "", on: "" }, "search"),
    };
    for (const [id, read] of Object.entries(readers)) {
        byId(id).addEventListener(["find", "search"].includes(id) ? "input" : "change", () => read(control(id)));
    }
    clickable(byId("theme"), toggleTheme);
    clickable(byId("show-keys"), () => /** @type {HTMLDialogElement} */ (byId("keys")).showModal());
    byId("compare").addEventListener("focus", offerProfiles);
    byId("compare").addEventListener("keydown", ({ key }) => key === "Enter" && addTypedComparison());
    byId("search").addEventListener("keydown", onSearchKey);
    for (const id of ["find", "search"]) byId(id).addEventListener("blur", endGesture);
    byId("find").addEventListener("keydown", onListKey);
    byId("find").addEventListener("focus", revealChosen);
    byId("list").addEventListener("keydown", onListKey);
    byId("values").addEventListener("keydown", onGridKey);
    byId("values").addEventListener("scroll", onGridScroll);
    document.addEventListener("click", onClick);
    document.addEventListener("keydown", onPageKey);
    darkPreference.addEventListener("change", followThemePreference);
    addEventListener("popstate", followAddress);
    new ResizeObserver(onGridResize).observe(byId("values"), { box: "border-box" });
}

function start() {
    fill(byId("title"), report.title);
    fill(byId("subtitle"), `${report.build} · ${report.dialect}`);
    fill(byId("platform"), platforms.map((platform) => make("option", { value: platform.name }, platform.name)));
    fill(byId("bucket"), report.buckets.map((bucket) => make("option", {}, bucket)));
    followThemePreference();
    connectControls();
    followAddress();
    focusView();
}

start();
