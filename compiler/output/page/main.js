// Draws the page from the reader's choices, and connects the controls and the keys to them.

const darkPreference = matchMedia("(prefers-color-scheme: dark)");

function isDark() {
    return choices.theme ? choices.theme === "dark" : darkPreference.matches;
}

function drawControls() {
    document.documentElement.dataset.theme = isDark() ? "dark" : "light";
    document.body.dataset.view = choices.view;
    byId("theme").textContent = isDark() ? "Light" : "Dark";
    for (const view of VIEWS) {
        byId(view).hidden = view !== choices.view;
        byId(`show-${view}`).setAttribute("aria-pressed", String(view === choices.view));
    }
    control("platform").value = choices.platform;
    control("bucket").value = choices.bucket;
    control("profile-search").value = choices.profileSearch;
    control("search").value = choices.search;
    control("search").placeholder = choices.view === "findings" ? "Search findings" : "Search cvars";
    control("differs").checked = choices.differs !== "";
    control("notes").checked = choices.notes !== "";
}

function drawPage() {
    /** @type {Record<string, () => string>} */
    const drawers = { values: drawGrid, levels: drawLevels, findings: drawFindings };
    drawControls();
    drawTree();
    drawExplanation();
    byId("tally").textContent = drawers[choices.view]();
}

/**
 * A search for cvars means little among findings, and the other way round.
 * @param {string} view
 */
function showView(view) {
    const keepsSearch = (view === "findings") === (choices.view === "findings");
    choose({ view, search: keepsSearch ? choices.search : "" });
}

function toggleTheme() {
    choose({ theme: isDark() ? "light" : "dark" });
}

/** @param {KeyboardEvent} event */
function onSearchKey(event) {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    byId(event.target === byId("search") ? choices.view : "tree").focus();
}

/** @param {KeyboardEvent} event */
function onPageKey(event) {
    /** @type {Record<string, () => void>} */
    const actions = {
        "/": () => control("search").focus(),
        p: () => control("profile-search").focus(),
        d: () => choose({ differs: choices.differs ? "" : "on" }),
        t: toggleTheme,
        Escape: closeExplanation,
    };
    VIEWS.forEach((view, index) => {
        actions[index + 1] = () => {
            showView(view);
            byId(view).focus();
        };
    });
    const isTyping = event.target instanceof Element && event.target.matches("[type=search], select");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]();
}

function connectControls() {
    /** @type {Record<string, (input: HTMLInputElement) => Partial<typeof choices>>} */
    const readers = {
        platform: ({ value }) => ({ platform: value, profile: "", explainedCvar: "", explainedProfile: "" }),
        bucket: ({ value }) => ({ bucket: value }),
        search: ({ value }) => ({ search: value }),
        "profile-search": ({ value }) => ({ profileSearch: value, profile: "" }),
        differs: ({ checked }) => ({ differs: checked ? "on" : "" }),
        notes: ({ checked }) => ({ notes: checked ? "on" : "" }),
    };
    for (const [id, read] of Object.entries(readers)) {
        byId(id).addEventListener(control(id).type === "search" ? "input" : "change", () => choose(read(control(id))));
    }
    VIEWS.forEach((view) => clickable(byId(`show-${view}`), () => showView(view)));
    clickable(byId("theme"), toggleTheme);
    byId("search").addEventListener("keydown", onSearchKey);
    byId("profile-search").addEventListener("keydown", onSearchKey);
    byId("tree").addEventListener("keydown", onTreeKey);
    byId("values").addEventListener("keydown", onGridKey);
    byId("values").addEventListener("click", onGridClick);
    byId("values").addEventListener("scroll", paintGrid);
    document.addEventListener("keydown", onPageKey);
    darkPreference.addEventListener("change", drawControls);
    new ResizeObserver(() => choices.view === "values" && layOutGrid()).observe(byId("values"), { box: "border-box" });
}

function followAddress() {
    readAddress();
    drawPage();
}

function start() {
    document.title = `${report.title} · cvarc report`;
    byId("title").textContent = report.title;
    byId("subtitle").textContent = `${report.build} · ${report.dialect}`;
    fill(byId("platform"), report.platforms.map((item) => new Option(item.name, item.name)));
    fill(byId("bucket"), report.buckets.map((bucket) => new Option(bucket, bucket)));
    announceFindings();
    connectControls();
    addEventListener("hashchange", followAddress);
    followAddress();
}

start();
