// Why one cvar has its value on one profile: a panel beside a profile's view, and a part of a finding's.

/**
 * The changes to a profile's view that open the panel.
 * @param {Cvar} cvar
 * @param {Profile} profile
 */
function explaining(cvar, profile) {
    return { explain: cvar.name, on: profile === currentProfile() ? "" : profile.name };
}

/**
 * Unreal keeps a trailing comment in the value. After a number it is never read, and only takes room.
 * @param {string} value
 */
function withoutComment(value) {
    return /^([-+]?[\d.]+f?)(?:\s+(?:;|\/\/|#)|\s*;(?![-+]?[\d.]))/.exec(value)?.[1] ?? value;
}

/**
 * A value that opens the panel.
 * @param {Cvar} cvar
 * @param {Profile} profile
 * @param {string} before
 */
function valueChip(cvar, profile, before = "") {
    const winner = winnerOf(explanationOf(cvar, profile));
    const attributes = { class: "chip", title: `Explain ${cvar.name}`, "data-tag": winner?.setBy ?? null };
    return link(explaining(cvar, profile), attributes, before + withoutComment(winner?.value ?? "not set"));
}

/**
 * @param {Assignment} set
 * @param {Scope} scope
 */
function setCard(set, scope) {
    const isSubject = here.noun === "finding" && findingNamed(here.name)?.place === set.place;
    const findings = findingsAt(set.place).filter((finding) => !isSubject || finding !== findingNamed(here.name));
    const fate = set.reason ? "loser" : "winner";
    return make(
        "div",
        { class: `set ${fate}${isSubject ? " subject" : ""}`, "data-tag": set.setBy || null },
        make("div", { class: "line" }, make("code", { class: "value" }, set.value), tagChip(set.setBy)),
        make("p", { class: "route" }, linked(set.route, scope)),
        placeLabel(set.place),
        set.reason ? make("p", { class: "reason" }, linked(set.reason, scope)) : null,
        findings.length > 0 ? make("p", { class: "line" }, findings.map(findingChip)) : null,
    );
}

/**
 * Empty if the value is the same in all of them.
 * @param {Cvar} cvar
 * @param {Profile} profile
 * @param {Scope} scope
 */
function valuesByBucket(cvar, profile, scope) {
    const explanations = report.buckets.map((bucket) => explanationOf(cvar, profile, bucket));
    if (new Set(explanations.map(valueKey)).size === 1) return [];
    return report.buckets.map((bucket, index) => {
        const address = here.noun === "profile" ? { bucket } : valueAddress(cvar, profile, { ...scope, bucket });
        const value = make("code", {}, winnerOf(explanations[index])?.value ?? "not set");
        return link(address, { class: "pair", "aria-current": bucket === scope.bucket }, bucket, " ", value);
    });
}

/**
 * @param {Cvar} cvar
 * @param {Profile} profile
 * @param {Scope} scope
 */
function explanationParts(cvar, profile, scope) {
    const explanation = explanationOf(cvar, profile, scope.bucket);
    const cards = setsOf(explanation).map((set) => setCard(set, scope));
    const winnerCount = valueKey(explanation) ? 1 : 0;
    const unset = `Not set, so it keeps its default${cvar.fallback ? ` of ${cvar.fallback}` : ""}.`;
    return [
        profile.doubt ? make("p", { class: "notice" }, report.texts[profile.doubt]) : null,
        winnerCount === 0 ? make("p", { class: "unset" }, unset) : null,
        section("Wins", cards.slice(0, winnerCount)),
        section("Loses", cards.slice(winnerCount)),
        section("By memory bucket", valuesByBucket(cvar, profile, scope)),
    ];
}

function panelContent() {
    const cvar = cvarNamed(here.explain);
    const profile = here.on ? profileNamed(here.on) : currentProfile();
    if (!cvar) return [missingName("cvar", here.explain, (explain) => ({ explain }))];
    if (!profile) return [missingName("profile", here.on, (on) => ({ on }))];
    return [
        make("h2", {}, cvarLink(cvar)),
        make("p", { class: "where muted" }, "on ", profileLink(profile), `, bucket ${here.bucket}`),
        cvar.help ? make("p", { class: "help" }, linked(cvar.help)) : null,
        ...explanationParts(cvar, profile, currentScope()),
        section("Limits", limitsOfValue(cvar, profile)),
        make("p", { class: "onward" }, link(addressOf("cvar", cvar.name), {}, "Who else sets it, and to what")),
    ];
}

/** @param {boolean} hasProfile Whether a profile's view is on show. */
function drawExplanation(hasProfile) {
    const panel = byId("explanation");
    const closer = link({ explain: "", on: "" }, { class: "close", "aria-label": "Close the explanation" }, "×");
    panel.hidden = !hasProfile || !here.explain;
    fill(panel, panel.hidden ? [] : [closer, ...panelContent()]);
}
