// A profile's texture groups, as the game has them for one memory bucket.

const LEADING_TEXTURE_FIELDS = ["MinLODSize", "MaxLODSize", "LODBias"];

/**
 * @param {TextureNames} names
 * @param {number} list
 */
function unpackTexture(names, list) {
    const [file = 0, line = 0, heading = 0, writtenFor = 0, ...pairs] = report.lists[list];
    return {
        place: placeText(file, line),
        heading: report.texts[heading],
        writtenFor: report.texts[writtenFor],
        /** Only those that differ from their defaults. */
        fields: new Map(runsOf(pairs, 2).map(([field, value]) => [names.fields[field], report.texts[value]])),
    };
}

/**
 * By group.
 * @param {TextureNames} names
 * @param {Profile} profile
 * @param {string} bucket
 */
function texturesOf(names, profile, bucket) {
    return report.lists[profile.textures[report.buckets.indexOf(bucket)]].map((list) => unpackTexture(names, list));
}

/**
 * @param {TextureNames} names
 * @param {string} group
 * @param {ReturnType<typeof unpackTexture>} texture
 * @param {Profile} profile
 */
function textureRow(names, group, texture, profile) {
    const { fields, heading, writtenFor } = texture;
    const leading = LEADING_TEXTURE_FIELDS.map((field) => {
        const value = fields.get(field) ?? names.defaults[names.fields.indexOf(field)];
        return make("td", { class: fields.has(field) ? null : "muted" }, value);
    });
    const others = [...fields].filter(([field]) => !LEADING_TEXTURE_FIELDS.includes(field));
    const pushedOn = writtenFor ? make("p", { class: "reason" }, "counts as ", breakable(writtenFor)) : null;
    const origin = heading ? [make("p", {}, linked(`[${heading}]`)), placeLabel(texture.place)] : ["no entry"];
    return make(
        "tr",
        { class: folded(heading) === folded(`${profile.name} DeviceProfile`) ? "own" : null },
        make("th", { scope: "row" }, breakable(group)),
        leading,
        make("td", { class: "words" }, others.map(([field, value]) => make("p", {}, breakable(`${field}=`), value))),
        make("td", { class: "words muted" }, origin, pushedOn, findingsAt(texture.place).map(findingChip)),
    );
}

/**
 * What could make the table wrong.
 * @param {TextureNames} names
 * @param {ReturnType<typeof unpackTexture>[]} textures
 */
function textureNotices({ unreadRoot }, textures) {
    const doubled = textures.find((texture) => texture.writtenFor)?.writtenFor;
    const notices = [
        unreadRoot && `This build is taken to leave [${unreadRoot}] unread, which no real output confirms.`,
        doubled && `Two entries count as ${doubled}, so one of them serves the next group, and may push others on. ` +
            "The engine leaves open which; here it is the later.",
    ];
    return notices.flatMap((notice) => (notice ? [make("p", { class: "notice" }, notice)] : []));
}

/** @param {HTMLElement[]} rows */
function textureTable(rows) {
    const heads = [
        make("th", {}, "Group"),
        ...LEADING_TEXTURE_FIELDS.map((field) => make("th", { class: "size" }, breakable(field, /(?<=LOD)/))),
        make("th", { class: "words" }, "Other fields that are not default"),
        make("th", { class: "words" }, "Comes from"),
    ];
    const head = make("thead", {}, make("tr", {}, heads));
    return make("div", { class: "card" }, make("table", { class: "textures" }, head, make("tbody", {}, rows)));
}

/**
 * @param {Profile} profile
 * @returns {Content}
 */
function texturesView(profile) {
    const names = currentPlatform().textures;
    if (!names) return emptyNote(`${here.platform} has no texture groups.`);
    const matches = matcher(here.search);
    const textures = texturesOf(names, profile, here.bucket);
    const rows = textures.flatMap((texture, index) => {
        const group = names.groups[index];
        const isFound = matches([group, texture.heading, ...texture.fields].join(" "));
        return isFound ? [textureRow(names, group, texture, profile)] : [];
    });
    fill(byId("tally"), counted(rows.length, "texture group"));
    if (rows.length === 0) return emptyNote(`No texture group matches “${here.search}”.`);
    return [...textureNotices(names, textures), textureTable(rows)];
}
