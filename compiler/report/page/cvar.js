// The view of one cvar: each value that it takes, the lines that set it, and the profiles that get it from them.

const MOST_CARDS_AT_FIRST = 60;
const MOST_SETTERS_AT_FIRST = 4;
const MOST_ROUTES_AT_FIRST = 2;

/**
 * The profiles of a platform by their value of a cvar, commonest first.
 * @param {Cvar} cvar
 * @param {Platform} platform
 */
function profilesByValue(cvar, platform) {
    const groups = grouped(platform.ownProfiles, (profile) => valueKey(explanationOf(cvar, profile)));
    return [...groups].sort((one, other) => other[1].length - one[1].length);
}

/** @param {Map<string, Profile[]>} groups */
function largestFirst(groups) {
    return [...groups.values()].sort((one, other) => other.length - one.length);
}

/**
 * Equal for two profiles that get a line's value by the same way.
 * @param {number} explanation
 */
function routeKey(explanation) {
    const winner = winnerOf(explanation);
    return `${winner?.setBy}\n${ownerOf(explanation) || winner?.route}`;
}

/**
 * @param {Cvar} cvar
 * @param {Profile[]} profiles Those that get a line's value by one way. Its owner comes first, if it is among them.
 * @param {boolean} namesLine
 */
function routeRow(cvar, profiles, namesLine) {
    const explanation = explanationOf(cvar, profiles[0]);
    const winner = winnerOf(explanation);
    if (!winner) return make("div", {}, profileList(profiles, cvar));
    const heirs = profiles.filter((profile) => profile.name !== ownerOf(explanation));
    const label = ownerOf(explanation) ? "Inherited by " : "Reaches ";
    return make(
        "div",
        { class: namesLine ? null : "other-route" },
        make(
            "div",
            { class: "line" },
            make("span", { class: "route" }, linked(winner.route)),
            link(valueAddress(cvar, profiles[0]), { class: "chip", "data-tag": winner.setBy }, winner.setBy),
            namesLine ? [...findingsAt(winner.place).map(findingChip), placeLabel(winner.place)] : null,
        ),
        heirs.length > 0 ? make("p", { class: "heirs" }, label, profileList(heirs, cvar)) : null,
    );
}

/**
 * @param {Cvar} cvar
 * @param {Profile[]} profiles Those that get the value from one line.
 */
function setterRow(cvar, profiles) {
    const routes = largestFirst(grouped(profiles, (profile) => routeKey(explanationOf(cvar, profile))));
    const draw = (/** @type {Profile[]} */ reached) => routeRow(cvar, reached, reached === routes[0]);
    const label = (/** @type {number} */ rest) => `and ${rest} more ways to this line`;
    return make("div", { class: "setter" }, firstOf(routes, MOST_ROUTES_AT_FIRST, draw, label));
}

/**
 * @param {Cvar} cvar
 * @param {number} key
 */
function valueText(cvar, key) {
    if (key) return report.texts[key];
    return cvar.fallback ? `not set (${cvar.fallback})` : "not set";
}

/**
 * Some of a cvar's values on one line, with numbers in their order.
 * @param {Cvar} cvar
 * @param {number[]} keys
 */
function valueSummary(cvar, keys) {
    const size = (/** @type {number} */ key) => (key ? parseFloat(report.texts[key]) || 0 : Number.MAX_VALUE);
    const shown = keys.slice(0, MOST_NAMES_SHOWN).sort((one, other) => size(one) - size(other));
    const rest = keys.length > shown.length ? ` and ${counted(keys.length - shown.length, "other")}` : "";
    return make("code", {}, shown.map((key) => valueText(cvar, key)).join(" · ") + rest);
}

/**
 * @param {Cvar} cvar
 * @param {number} key
 * @param {Profile[]} profiles
 */
function valueCard(cvar, key, profiles) {
    const byLine = grouped(profiles, (profile) => winnerOf(explanationOf(cvar, profile))?.place ?? "");
    const lineCount = [...byLine.keys()].filter(Boolean).length;
    const share = Math.round((100 * profiles.length) / currentPlatform().ownProfiles.length);
    const lines = lineCount > 0 ? `, from ${counted(lineCount, "line")}` : "";
    return make(
        "article",
        { class: "card taken" },
        make(
            "div",
            { class: "line" },
            make("code", { class: "value" }, valueText(cvar, key)),
            make("span", { class: "muted" }, counted(profiles.length, "profile") + lines),
            make("span", { class: "share", style: `--share: ${share}%`, title: `${share}% of the profiles` }),
        ),
        firstOf(largestFirst(byLine), MOST_SETTERS_AT_FIRST, (reached) => setterRow(cvar, reached)),
    );
}

/** @param {Cvar} cvar */
function otherBuckets(cvar) {
    const profiles = currentPlatform().ownProfiles;
    const links = report.buckets.flatMap((bucket) => {
        const differs = (/** @type {Profile} */ profile) =>
            valueKey(explanationOf(cvar, profile, bucket)) !== valueKey(explanationOf(cvar, profile));
        const count = profiles.filter(differs).length;
        return count > 0 ? [link({ bucket }, {}, `${bucket} (${counted(count, "profile")})`)] : [];
    });
    if (links.length === 0) return null;
    return make("p", { class: "notice" }, "It differs in bucket ", separated(links, ", "), ".");
}

/**
 * The values at a glance. Each leads down to its card.
 * @param {Cvar} cvar
 * @param {[number, Profile[]][]} values
 * @param {HTMLElement[]} cards
 */
function valueIndex(cvar, values, cards) {
    const buttons = values.slice(0, MOST_CARDS_AT_FIRST).map(([key, profiles], index) => {
        const count = make("span", { class: "muted" }, ` on ${profiles.length}`);
        const button = make("button", { class: "plain" }, make("b", {}, valueText(cvar, key)), count);
        return clickable(button, () => cards[index].scrollIntoView());
    });
    return make("p", { class: "line index" }, buttons);
}

/** @param {Cvar} cvar */
function whoSets(cvar) {
    if (cvar.timeline.length === 0) return [emptyNote(`No boot on ${here.platform} reads a line that sets it.`)];
    const values = profilesByValue(cvar, currentPlatform());
    const cards = firstOf(values, MOST_CARDS_AT_FIRST, ([key, profiles]) => valueCard(cvar, key, profiles));
    const heading = `Who sets it on ${here.platform}, bucket ${here.bucket}`;
    const index = values.length > 2 ? [valueIndex(cvar, values, cards)] : [];
    return [otherBuckets(cvar), section(heading, [...index, ...cards])];
}

/**
 * Lines that some boot in this bucket reads, and that win in none.
 * @param {Cvar} cvar
 */
function linesThatLose(cvar) {
    const examples = grouped(currentPlatform().ownProfiles, (profile) => explanationOf(cvar, profile));
    const listed = new Set([...examples.keys()].map((explanation) => winnerOf(explanation)?.place));
    const losers = [];
    for (const [explanation, [profile]] of examples) {
        for (const set of setsOf(explanation)) {
            if (set.place && !listed.has(set.place)) losers.push({ set, profile });
            listed.add(set.place);
        }
    }
    return firstOf(losers, MOST_NAMES_SHOWN, ({ set, profile }) => {
        const card = setCard(set, currentScope());
        card.append(make("p", { class: "heirs" }, "As on ", profileList([profile], cvar)));
        return card;
    });
}

/** @param {Cvar} cvar */
function onOtherPlatforms(cvar) {
    return platforms.flatMap((platform) => {
        const twin = cvarNamed(cvar.name, platform);
        if (!twin || platform === currentPlatform()) return [];
        const list = valueSummary(twin, profilesByValue(twin, platform).map(([key]) => key));
        return [link({ platform: platform.name }, { class: "pair" }, platform.name, " ", list)];
    });
}

/**
 * The group that the cvar chooses the level of, and those that list it.
 * @param {Cvar} cvar
 */
function groupsOfCvar(cvar) {
    const groups = currentPlatform().groups.filter((group) => group.cvar === cvar || group.members.includes(cvar));
    return groups.map((group) => {
        const locked = group.cvar === cvar ? lockedProfiles(group) : [];
        const drawLocked = (/** @type {Profile} */ profile) =>
            link({ ...addressOf("profile", profile.name), view: "levels", search: cvar.name }, {}, profile.name);
        const names = make("span", { class: "names" }, firstOf(locked, MOST_NAMES_SHOWN, drawLocked));
        return make(
            "article",
            { class: "card" },
            make("h2", {}, groupLink(group)),
            locked.length > 0 ? make("p", { class: "heirs locked-on" }, "Locked on ", names) : null,
            levelTable(group, group.cvar === cvar ? group.members : [cvar]),
        );
    });
}

/**
 * Each cvar with its distinct values on the platform's profiles.
 * @param {Cvar[]} cvars
 */
function withValues(cvars) {
    const read = timelineReader(currentPlatform(), currentPlatform().ownProfiles, here.bucket);
    return cvars.map((cvar) => ({ cvar, keys: [...new Set(read(cvar.timeline).map(valueKey))] }));
}

/**
 * @param {ReturnType<typeof withValues>} rows
 * @param {string} summary
 */
function cvarRows(rows, summary) {
    fill(byId("heading"), make("h2", {}, `Cvars on ${here.platform}`), make("p", { class: "muted" }, summary));
    return firstOf(rows, MOST_CARDS_AT_FIRST, ({ cvar, keys }) =>
        make("div", { class: "pair" }, cvarLink(cvar), valueSummary(cvar, keys)),
    );
}

/** The start of the cvars' tab: the options that are locked somewhere, and the cvars that tell profiles apart most. */
function cvarOverview() {
    const { cvars, groups } = currentPlatform();
    const varied = withValues(cvars).filter(({ keys }) => keys.length > 1);
    varied.sort((one, other) => other.keys.length - one.keys.length);
    const summary = `${varied.length} of ${counted(cvars.length, "cvar")} differ between its profiles.`;
    const locked = groups.filter((group) => lockedProfiles(group).length > 0).map(groupLink);
    return [summaryLine("Locked on some profiles", locked), ...cvarRows(varied, summary)];
}

/** @returns {Content} */
function cvarView() {
    if (!here.name) return cvarOverview();
    const cvar = cvarNamed(here.name);
    if (!cvar) {
        const matches = matcher(here.name);
        const fitting = isPattern(here.name) ? currentPlatform().cvars.filter((it) => matches(it.name)) : [];
        if (fitting.length === 0) return missingName("cvar", here.name);
        return cvarRows(withValues(fitting), `${counted(fitting.length, "cvar")} for “${here.name}”`);
    }
    const fallback = cvar.fallback ? make("span", { class: "chip" }, `default ${cvar.fallback}`) : null;
    fill(
        byId("heading"),
        make("div", { class: "line" }, make("h2", {}, breakable(cvar.name)), fallback),
        cvar.help ? make("p", { class: "help" }, linked(cvar.help)) : null,
    );
    return [
        ...whoSets(cvar),
        section("Lines that never win here", linesThatLose(cvar)),
        section("Limits and states", limitsOfCvar(cvar)),
        section("Levels", groupsOfCvar(cvar)),
        section("Findings", findingCards(findingsOfCvar(cvar))),
        section("On other platforms", onOtherPlatforms(cvar)),
    ];
}
