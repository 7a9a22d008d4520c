// The panel that says why one cvar has its value on one profile.

/**
 * @param {Cvar} cvar
 * @param {Profile} profile
 */
function explain(cvar, profile) {
    Object.assign(choices, { explainedCvar: cvar.name, explainedProfile: profile.name });
    writeAddress();
    drawExplanation();
}

function closeExplanation() {
    const hadFocus = byId("explanation").contains(document.activeElement);
    Object.assign(choices, { explainedCvar: "", explainedProfile: "" });
    writeAddress();
    drawExplanation();
    if (hadFocus) byId(choices.view).focus();
}

/** @param {Assignment} set */
function setCard(set) {
    const chip = set.setBy ? tagChip(set.setBy) : make("span", { class: "chip" }, "lost in merging");
    return make(
        "li",
        { class: set.reason ? "loser" : "winner", "data-tag": set.setBy || null },
        make("div", { class: "line" }, make("code", { class: "value" }, set.value), chip),
        make("p", { class: "route" }, ...breakablePath(set.route)),
        set.place ? make("p", { class: "place" }, ...breakablePath(set.place)) : null,
        set.reason ? make("p", { class: "reason" }, ...breakablePath(set.reason)) : null,
    );
}

/**
 * @param {string} heading
 * @param {Assignment[]} sets
 */
function setSection(heading, sets) {
    return sets.length > 0 ? [make("h3", {}, heading), fill(make("ol", {}), sets.map(setCard))] : [];
}

/**
 * @param {Cvar} cvar
 * @param {Profile} profile
 */
function explanationOf(cvar, profile) {
    const sets = setsOf(bootOf(profile).stories[cvar.row]);
    const winners = sets.filter((set) => !set.reason);
    const unset = `Not set, so it keeps its default${cvar.fallback ? ` of ${cvar.fallback}` : ""}.`;
    const fragments = "This profile picks fragments by MatchingRules, which cvarc does not evaluate.";
    const closer = make("button", { class: "plain", "aria-label": "Close the explanation" }, "×");
    return [
        make("div", { class: "line" }, make("h2", {}, ...breakable(cvar.name)), clickable(closer, closeExplanation)),
        make("p", { class: "muted" }, `on ${profile.name}, bucket ${choices.bucket}`),
        ...(cvar.help ? [make("p", { class: "help" }, cvar.help)] : []),
        ...(profile.lacksFragments ? [make("p", { class: "notice" }, fragments)] : []),
        ...(winners.length === 0 ? [make("p", { class: "unset" }, unset)] : []),
        ...setSection("Wins", winners),
        ...setSection("Loses", sets.slice(winners.length)),
    ];
}

function drawExplanation() {
    const panel = byId("explanation");
    const cvar = currentPlatform().cvars.find((item) => item.name === choices.explainedCvar);
    const profile = profileNamed(choices.explainedProfile);
    panel.hidden = !cvar || !profile || choices.view === "findings";
    fill(panel, cvar && profile ? explanationOf(cvar, profile) : []);
}
