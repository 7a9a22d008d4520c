// The list at the side, and its search: profiles, cvars or the codes of findings. A long list is drawn in part.

const ENTRIES_AT_A_TIME = 100;
const narrowWindow = matchMedia("(max-width: 899px)");

/**
 * @typedef {object} ListEntry
 * @property {Partial<Address>} changes What choosing it does.
 * @property {boolean} isChosen
 * @property {string} looks Whatever its row depends on, besides the list's topic.
 * @property {() => HTMLElement} draw
 */

const sideList = {
    /** @type {ListEntry[]} */
    entries: [],
    /** The part that is drawn. */
    start: 0,
    end: 0,
    /** What the entries are of. While this stays, so does the part. */
    topic: "",
    /** The address of the chosen entry. */
    chosen: "",
    /**
     * The rows that are drawn, and their looks. Most steps only move the choice, and leave them be.
     * @type {HTMLElement[]}
     */
    rows: [],
    looks: "",
};

/**
 * A click changes only what the entry stands for, and keeps the rest of the view. In a new tab it starts afresh.
 * @param {Partial<Address>} changes
 * @param {Content} text
 */
function entryLabel(changes, text) {
    const label = link({ ...addressOf(here.noun, ""), ...changes }, { class: "label", tabindex: -1 }, text);
    label.addEventListener("click", (event) => {
        if (isModified(event)) return;
        event.preventDefault();
        go(changes);
        // In a narrow window the list lies over the view for as long as it has the focus.
        if (narrowWindow.matches) focusView();
        else byId("list").focus();
    });
    return label;
}

/** @returns {ListEntry[]} */
function cvarEntries() {
    const matches = matcher(here.find);
    const chosen = cvarNamed(here.name);
    return currentPlatform().cvars.filter((cvar) => matches(cvar.name)).map((cvar) => ({
        changes: { name: cvar.name },
        isChosen: cvar === chosen,
        looks: cvar.name,
        draw: () => make("div", {}, entryLabel({ name: cvar.name }, breakable(cvar.name))),
    }));
}

/** @returns {ListEntry[]} */
function codeEntries() {
    const found = allFindings.filter(findingMatcher(here.find));
    /** @type {[string, Finding[]][]} */
    const groups = [["", listedFindings("")], ...grouped(found, (finding) => finding.code)];
    return groups.map(([code, findings]) => ({
        changes: { name: "", code },
        isChosen: code === here.code,
        looks: `${code} ${findings.length}`,
        draw: () => make(
            "div",
            {},
            entryLabel({ name: "", code }, code || "All findings"),
            [...grouped(findings, (finding) => finding.severity)].map(([severity, { length }]) =>
                make("span", { class: `chip ${severity}`, title: counted(length, severity) }, String(length)),
            ),
        ),
    }));
}

/**
 * A button that draws more of the list.
 * @param {string} label
 * @param {"start" | "end"} edge
 * @param {number} step
 */
function listExtender(label, edge, step) {
    return clickable(make("button", { class: "more", tabindex: -1 }, label), () => {
        sideList[edge] = clamp(sideList[edge] + step, 0, sideList.entries.length);
        paintList();
        byId("list").focus();
    });
}

function paintRows() {
    const { entries, start, end } = sideList;
    const { scrollTop } = byId("list");
    sideList.rows = entries.slice(start, end).map((entry) => entry.draw());
    sideList.rows.forEach((row) => row.setAttribute("role", "treeitem"));
    fill(
        byId("list"),
        start > 0 ? listExtender(`${start} more above`, "start", -ENTRIES_AT_A_TIME) : null,
        entries.length > 0 ? sideList.rows : emptyNote(`No such ${here.noun} on ${here.platform}.`),
        end < entries.length ? listExtender(`and ${entries.length - end} more`, "end", ENTRIES_AT_A_TIME) : null,
    );
    byId("list").scrollTop = scrollTop;
}

function paintList() {
    const { entries, topic, start, end } = sideList;
    const shown = entries.slice(start, end);
    const looks = [topic, here.bucket, start, entries.length, ...shown.map((entry) => entry.looks)].join("\n");
    if (looks !== sideList.looks) paintRows();
    sideList.looks = looks;
    sideList.rows.forEach((row, index) => {
        row.setAttribute("aria-selected", String(shown[index].isChosen));
        if (shown[index].isChosen) row.id = "chosen";
        else row.removeAttribute("id");
    });
}

/** An entry that is far out of view is brought to the middle. */
function revealChosen() {
    const chosen = document.getElementById("chosen");
    const { scrollTop } = byId("list");
    chosen?.scrollIntoView({ block: "nearest" });
    const isFar = chosen && Math.abs(byId("list").scrollTop - scrollTop) > 2 * chosen.offsetHeight;
    if (isFar) chosen.scrollIntoView({ block: "center" });
}

function drawList() {
    /** @type {Record<string, () => ListEntry[]>} */
    const listers = { profile: profileEntries, cvar: cvarEntries, finding: codeEntries };
    const entries = listers[here.noun]();
    const index = Math.max(0, entries.findIndex((entry) => entry.isChosen));
    const topic = [here.noun, here.platform, here.find].join("\n");
    const chosen = topic + JSON.stringify(entries[index]?.changes);
    if (topic !== sideList.topic || index < sideList.start || index >= sideList.end) {
        sideList.start = index < ENTRIES_AT_A_TIME ? 0 : index - ENTRIES_AT_A_TIME / 2;
        sideList.end = sideList.start + ENTRIES_AT_A_TIME;
        byId("list").scrollTop = 0;
    }
    const isNewChoice = chosen !== sideList.chosen;
    Object.assign(sideList, { entries, topic, chosen });
    paintList();
    if (isNewChoice) revealChosen();
}

/**
 * The view follows the search, to the best match. Profiles with commas between them are compared.
 * @param {string} find
 */
function onFind(find) {
    const { profiles, cvars } = currentPlatform();
    const parts = find.split(",").map((part) => part.trim()).filter(Boolean);
    /** @type {{name: string}[]} */
    const items = here.noun === "cvar" ? cvars : profiles;
    const [first, ...others] = parts.map((part) => bestMatch(items, part)?.name ?? part);
    if (here.noun === "finding") {
        go({ find, name: "", code: "" }, "find");
    } else if (!first) {
        go({ find, name: namesOn(currentPlatform(), here.noun).has(folded(here.name)) ? here.name : "" }, "find");
    } else if (here.noun === "cvar" && isPattern(find)) {
        go({ find, name: find.trim() }, "find");
    } else {
        const setsComparison = here.noun === "profile" && (find + here.find).includes(",");
        go({ find, name: first, on: "", ...(setsComparison ? { with: others.join("\n") } : {}) }, "find");
    }
}

/** @param {KeyboardEvent} event */
function onListKey(event) {
    const { entries } = sideList;
    const isInList = event.currentTarget === byId("list");
    /** @type {Record<string, number>} */
    const steps = { ArrowUp: -1, ArrowDown: 1, PageUp: -15, PageDown: 15 };
    if (isInList) Object.assign(steps, { Home: -Infinity, End: Infinity });
    if (event.altKey) return;
    if (Object.hasOwn(steps, event.key) && entries.length > 0) {
        const index = entries.findIndex((entry) => entry.isChosen);
        go(entries[clamp(index + steps[event.key], 0, entries.length - 1)].changes, "list");
    } else if (isInList && ["ArrowLeft", "ArrowRight"].includes(event.key)) {
        stepAcrossTree(event.key === "ArrowRight");
    } else if (event.key === "Enter") {
        enterView();
    } else {
        return;
    }
    event.preventDefault();
}
