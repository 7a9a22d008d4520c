// A profile's values, alone or beside those of other profiles: which rows and columns the table gets.

/** @type {Record<string, (profile: Profile, all: Profile[]) => Profile[]>} */
const RELATIVES = {
    "": () => [],
    ancestors: (profile) => ancestorsOf(profile).reverse(),
    siblings: (profile, all) => all.filter((other) => other.parent === profile.parent),
    children: (profile, all) => all.filter((other) => other.parent === profile),
    descendants: (profile, all) => all.slice(profile.index, profile.index + profile.descendants + 1),
    all: (_, all) => all,
};

function comparedNames() {
    return here.with.split("\n").filter(Boolean);
}

/**
 * The changes that add a profile to the comparison, or take it out.
 * @param {string} wanted
 */
function togglingComparison(wanted) {
    const names = comparedNames();
    const others = names.filter((other) => folded(other) !== folded(wanted));
    return { view: "values", on: "", with: (others.length < names.length ? others : [...names, wanted]).join("\n") };
}

/**
 * The profile itself comes first, so that it is always in view.
 * @param {Profile} profile
 */
function comparedProfiles(profile) {
    const named = comparedNames().flatMap((other) => profileNamed(other) ?? []);
    return [...new Set([profile, ...named, ...RELATIVES[here.beside](profile, currentPlatform().profiles)])];
}

/**
 * A profile that stands alone differs from its parent.
 * @param {Profile[]} columns
 */
function shownCvars(columns) {
    const { parent } = columns[0];
    const comparesParent = here.differs && columns.length === 1 && parent;
    const read = timelineReader(currentPlatform(), comparesParent ? [columns[0], parent] : columns, here.bucket);
    const matches = matcher(here.search);
    const explained = cvarNamed(here.explain);
    /** @param {number[]} explanations */
    const isWorthARow = (explanations) => {
        if (!here.differs) return explanations.some(Boolean);
        return explanations.some((explanation) => valueKey(explanation) !== valueKey(explanations[0]));
    };
    return currentPlatform().cvars.filter(
        (cvar) => cvar === explained || (matches(cvar.name) && isWorthARow(read(cvar.timeline))),
    );
}

function drawComparison() {
    const chips = comparedNames().map((other) => {
        const profile = profileNamed(other);
        const remover = link(togglingComparison(other), { "aria-label": `Stop comparing with ${other}` }, "×");
        return make("span", { class: "chip removable" }, profile ? profileLink(profile) : other, remover);
    });
    fill(byId("compared"), chips);
}

/** Fills the browser's own list of suggestions. */
function offerProfiles() {
    const list = byId("profile-names");
    if (list.dataset.platform === here.platform) return;
    list.dataset.platform = here.platform;
    fill(list, currentPlatform().profiles.map((profile) => make("option", { value: profile.name })));
}

function typedNames() {
    return control("compare").value.split(",").map((part) => part.trim()).filter(Boolean);
}

function addTypedComparison() {
    const known = comparedNames().filter((other) => profileNamed(other));
    const added = typedNames().map((part) => profileNamed(part)?.name ?? part);
    control("compare").value = "";
    if (added.length > 0) go({ with: [...new Set([...known, ...added])].join("\n") });
}

/** @param {Profile[]} columns */
function whyNoRows(columns) {
    const matches = matcher(here.search);
    if (here.search && !currentPlatform().cvars.some((cvar) => matches(cvar.name))) {
        return missingName("cvar", here.search.trim(), (search) => ({ search }));
    }
    const which = here.search ? "No cvar that matches" : "No cvar";
    if (!here.differs) return emptyNote(`${which} is set here.`);
    if (columns.length > 1) return emptyNote(`${which} differs between these profiles.`);
    return emptyNote(columns[0].parent ? `${which} differs from the parent.` : "It has no parent to differ from.");
}

/**
 * A search for one cvar is a question about it, so the answer for all profiles comes with it.
 * @param {Cvar[]} rows
 */
function searchedCvar(rows) {
    if (!here.search) return undefined;
    return cvarNamed(here.search.trim()) ?? (rows.length === 1 ? rows[0] : undefined);
}

/** @param {boolean} isComparing */
function drawLegend(isComparing) {
    const seen = [...byId("cells").querySelectorAll("[data-tag]")].map((cell) => cell.getAttribute("data-tag") ?? "");
    const hint = `: its own line.${isComparing ? " Pale: as the first." : ""}`;
    const bold = make("span", { class: "muted" }, make("b", {}, "Bold"), hint);
    fill(byId("legend"), [...new Set(seen)].sort().map(tagChip), bold);
}

function onGridScroll() {
    paintGrid();
    drawLegend(grid.columns.length > 1);
}

/**
 * Draws the table, and gives what goes below it.
 * @param {Profile} profile
 * @param {Address} before
 * @returns {Content}
 */
function valuesView(profile, before) {
    drawComparison();
    const unknown = comparedNames().find((other) => !profileNamed(other));
    if (unknown) {
        const replaced = (/** @type {string} */ found) => comparedNames().map((it) => (it === unknown ? found : it));
        return missingName("profile", unknown, (found) => ({ with: replaced(found).join("\n") }));
    }
    const columns = comparedProfiles(profile);
    const rows = shownCvars(columns);
    const searched = searchedCvar(rows);
    const isComparing = columns.length > 1;
    const isNewSearch = here.search !== before.search || here.differs !== before.differs;
    fill(byId("differs-text"), isComparing ? "Only what differs" : "Only what differs from its parent");
    fill(byId("tally"), counted(rows.length, "cvar"), isComparing ? ` × ${columns.length} profiles` : null);
    showPanes(rows.length > 0, rows.length === 0 || searched !== undefined);
    if (isNewSearch) Object.assign(grid, { rows: [], tops: [0], row: 0 });
    if (isNewSearch) byId("values").scrollTop = 0;
    showInGrid(rows, columns);
    followExplanation(here.bucket === before.bucket || here.explain !== before.explain);
    onGridScroll();
    const setters = searched ? [make("h2", {}, cvarLink(searched)), ...whoSets(searched)] : [];
    return [rows.length === 0 ? whyNoRows(columns) : null, ...setters];
}
