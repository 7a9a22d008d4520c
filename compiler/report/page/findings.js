// What `cvarc check` finds over all platforms of the report: the list, and the view of one finding.

const FINDINGS_AT_FIRST = 50;
const SEVERITIES = /** @type {const} */ (["error", "warning", "note"]);

/** @param {Finding} finding */
function findingAddress(finding) {
    const kept = here.noun === "finding" ? { find: here.find, code: here.code, notes: here.notes } : {};
    return { ...addressOf("finding", finding.name), ...kept };
}

/** @param {Finding} finding */
function findingChip(finding) {
    return link(findingAddress(finding), { class: `chip ${finding.severity}`, title: finding.message }, finding.code);
}

/**
 * Searches all that a finding's card has, with the profiles that are folded away.
 * @param {string} query
 * @returns {(finding: Finding) => boolean}
 */
function findingMatcher(query) {
    const matches = matcher(query);
    return (finding) => {
        if (!query) return true;
        const { severity, code, message, place, source, owner, otherPlace, cure, profiles } = finding;
        const printed = [severity, code, message, place, source, owner, otherPlace, cure, ...finding.platforms];
        return matches(printed.join(" ") + report.texts[profiles]);
    };
}

/**
 * "on Android_Low, bucket Default: r.Fog is 1"
 * @param {Subject} subject
 */
function subjectLine(subject) {
    const { profile, cvar, bucket, platform } = subject;
    if (!profile) return null;
    const named = cvar ? profileValueLink(cvar, profile, subject) : profileLink(profile, subject);
    const where = [`On ${platform.name}, profile `, named, `, bucket ${bucket}`];
    if (!cvar) return make("p", { class: "where" }, where);
    const winner = winnerOf(explanationOf(cvar, profile, bucket));
    const attributes = { class: "chip", "data-tag": winner?.setBy ?? null };
    const value = link(valueAddress(cvar, profile, subject), attributes, winner?.value ?? "not set");
    return make("p", { class: "where" }, where, ": ", cvarLink(cvar, subject), " is ", value);
}

/**
 * Each profile leads to the first of the finding's platforms that has it.
 * @param {Finding} finding
 * @param {Subject} subject
 */
function touchedProfiles(finding, subject) {
    const candidates = [subject.platform, ...platforms.filter((platform) => touchesPlatform(finding, platform))];
    const links = firstOf(touchedNames(finding), MOST_NAMES_SHOWN, (touched) => {
        const platform = candidates.find((candidate) => profileNamed(touched, candidate)) ?? subject.platform;
        const address = addressOf("profile", touched, { platform, bucket: subject.bucket });
        const explain = cvarNamed(subject.cvar?.name ?? "", platform)?.name ?? "";
        return link({ ...address, explain }, { class: "name" }, breakable(touched));
    });
    if (links.length === 0) return null;
    return make("p", { class: "heirs touched" }, "Profiles: ", make("span", { class: "names" }, links));
}

/**
 * @param {Finding} finding
 * @param {Subject} subject
 */
function findingCard(finding, subject) {
    const address = findingAddress(finding);
    const addsOther = finding.otherPlace && !finding.message.includes(finding.otherPlace);
    const platformLinks = finding.platforms.map((platform) => link({ ...address, platform }, {}, platform));
    const card = make(
        "article",
        { class: `card finding ${finding.severity}` },
        make(
            "div",
            { class: "line" },
            link(address, { class: "title" }, make("span", { class: "severity" }, finding.severity), " ", finding.code),
            placeLabel(finding.place),
        ),
        make("p", { class: "message" }, linked(finding.message, subject)),
        finding.source ? make("pre", {}, linked(finding.source, subject)) : null,
        addsOther ? make("p", { class: "muted" }, `${finding.otherRole}: `, placeLabel(finding.otherPlace)) : null,
        finding.cure ? make("p", { class: "cure" }, make("b", {}, "Cure: "), linked(finding.cure, subject)) : null,
        subjectLine(subject),
        touchedProfiles(finding, subject),
        platformLinks.length > 0 ? make("p", { class: "heirs" }, "Platforms: ", separated(platformLinks, ", ")) : null,
    );
    card.addEventListener("click", ({ target }) => {
        const isOnControl = target instanceof Element && target.closest("a, button");
        if (!isOnControl && !getSelection()?.toString()) go(address);
    });
    return card;
}

/** @param {Finding[]} findings */
function findingCards(findings) {
    return firstOf(findings, FINDINGS_AT_FIRST, (finding) => findingCard(finding, subjectOf(finding)));
}

/** @param {Finding["severity"]} severity */
function countFindings(severity) {
    return allFindings.filter((finding) => finding.severity === severity).length;
}

/** Notes are left out until they are asked for, by the switch, a search or their code. */
function listedFindings() {
    const showsNotes = here.notes || here.find || here.code;
    const matches = findingMatcher(here.find);
    const ofCode = allFindings.filter((finding) => !here.code || finding.code === here.code);
    return ofCode.filter((finding) => (showsNotes || finding.severity !== "note") && matches(finding));
}

function findingListView() {
    const found = listedFindings();
    const parts = SEVERITIES.map((severity) => counted(countFindings(severity), severity));
    if (report.waived > 0) parts.push(`${report.waived} waived`);
    if (report.inEngine > 0) parts.push(`${report.inEngine} in the engine's files not shown`);
    const isNarrowed = here.find || here.code;
    const switchesNotes = !isNarrowed && countFindings("note") > 0;
    const toggle = link({ notes: here.notes ? "" : "on" }, { id: "notes" }, here.notes ? "Hide notes" : "Show notes");
    const summary = here.code ? report.codes[here.code] : parts.join(", ");
    fill(
        byId("heading"),
        make("h2", {}, here.code || "Findings", isNarrowed ? ` (${found.length})` : null),
        make("p", { class: "line" }, make("span", { class: "muted" }, summary), switchesNotes ? toggle : null),
    );
    if (found.length > 0) return findingCards(found);
    return emptyNote(here.find ? `No finding matches “${here.find}”.` : "No errors and no warnings.");
}

/**
 * The link to the finding before or after this one in the list.
 * @param {Finding} finding
 * @param {number} step
 */
function neighbourLink(finding, step) {
    const listed = listedFindings();
    const neighbour = listed.includes(finding) ? listed[listed.indexOf(finding) + step] : undefined;
    const [id, label] = step < 0 ? ["previous", "‹ Previous"] : ["next", "Next ›"];
    return neighbour ? link(findingAddress(neighbour), { id }, label) : null;
}

/** @param {Finding} finding */
function findingView(finding) {
    const subject = subjectOf(finding);
    const { cvar, profile } = subject;
    const back = link({ name: "" }, {}, "All findings");
    fill(
        byId("heading"),
        make("p", { class: "chain line" }, back, neighbourLink(finding, -1), neighbourLink(finding, 1)),
        make("h2", {}, link({ ...addressOf("finding", ""), code: finding.code }, {}, finding.code)),
        make("p", { class: "muted" }, report.codes[finding.code]),
    );
    return [findingCard(finding, subject), ...(cvar && profile ? explanationParts(cvar, profile, subject) : [])];
}

/** @returns {Content} */
function findingsView() {
    const unknownCode = missingChoice("code", ["", ...Object.keys(report.codes)]);
    if (unknownCode) return unknownCode;
    if (!here.name) return findingListView();
    const finding = findingNamed(here.name);
    if (finding) return findingView(finding);
    const [code] = here.name.split("@");
    const rest = link({ name: "", code: Object.hasOwn(report.codes, code) ? code : "" }, {}, "those that remain");
    const hint = make("p", {}, "It may have been cured, or its line may have moved. See ", rest, ".");
    return missingNote(`No such finding: “${here.name}”`, hint);
}

/** A banner where a finding limits how far the values can be trusted. */
function drawCaveat() {
    const caveats = allFindings.filter((finding) => finding.isCaveat);
    byId("caveat").hidden = caveats.length === 0;
    if (caveats.length === 0) return;
    const codes = [...new Set(caveats.map((finding) => finding.code))].join(", ");
    const more = caveats.length > 1 ? ` (and ${caveats.length - 1} more)` : "";
    const address = caveats.length > 1 ? { ...addressOf("finding", ""), find: codes } : findingAddress(caveats[0]);
    fill(byId("caveat"), link(address, {}, `Some values may be incomplete: ${caveats[0].message}${more}`));
}
