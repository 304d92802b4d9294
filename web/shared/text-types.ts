// Generated from locales/en.json by `make text-types`. Do not edit.

export type Value = string | number;

export interface AppText {
  appName: string;
  close: string;
  cancel: string;
  ok: string;
  tryAgain: string;
  tabs: {
    label: string;
    feed: string;
    map: string;
    inbox: string;
    camera: string;
    tasks: string;
    paths: string;
    reports: string;
    posts: string;
    settings: string;
  };
  start: {
    failed: string;
    insecure: string;
    broken: string;
  };
  errors: {
    unreachable: string;
    notLoaded: string;
    unexpected: string;
  };
  install: {
    title: string;
    why: string;
    steps: string[];
    skip: string;
  };
  signIn: {
    title: string;
    lead: string;
    login: string;
    password: string;
    offline: string;
    othersWaiting(values: { count: number }): string;
    expired: string;
    stranded(values: { count: number }): string;
    anonymously: string;
  };
  join: {
    title: string;
    lead: string;
    name: string;
    password(values: { least: Value }): string;
    create: string;
    haveAccount: string;
    as(values: { name: Value }): string;
    notNow: string;
    realName: string;
  };
  projects: {
    title: string;
    change(values: { name: Value }): string;
    none: string;
    unavailable(values: { slug: Value }): string;
    refresh: string;
    lost: {
      removed(values: { name: Value }): string;
      hidden(values: { name: Value }): string;
      blocked(values: { name: Value }): string;
      readOnly(values: { name: Value }): string;
    };
  };
  update: {
    ready: string;
    apply: string;
  };
  camera: {
    view: string;
    shutter: string;
    pick: string;
    review(values: { count: number }): string;
    send(values: { count: number }): string;
    queued: string;
    failed: string;
    holdStill: string;
    ready: string;
    readyWithReceiver: string;
    fallback(values: { accuracy: number }): string;
    noPosition: string;
    noPositionOrPin: string;
    positionDenied: string;
    lowResolution(values: { width: Value; height: Value }): string;
    shrunk(values: { pixels: number }): string;
    change: string;
    turnOnCompass: string;
    waiting: {
      position: string;
      accuracy(values: { wanted: number }): string;
      stillness: string;
      samples(values: { count: number; wanted: number }): string;
      newer(values: { age: Value }): string;
    };
    rejected: {
      position: string;
      accuracy: string;
      stillness: string;
      samples: string;
    };
    trouble: {
      starting: string;
      denied: string;
      missing: string;
      busy: string;
      paused: string;
      interrupted: string;
    };
    readout: {
      latitude: string;
      longitude: string;
      accuracy: string;
      altitude: string;
      azimuth: string;
      tilt: string;
      lastFix: string;
      centroid: string;
    };
    start: string;
    details(values: { quality: Value }): string;
    lastFix(values: { age: Value }): string;
    howToAllow: string;
  };
  unstored: {
    title(values: { count: number }): string;
    advice: string;
    save: string;
    look: string;
    found: string;
  };
  voice: {
    title: string;
    record: string;
    stop: string;
    recording: string;
    limit(values: { minutes: Value }): string;
    play: string;
    save: string;
    delete: string;
    confirmDelete: string;
    send: string;
    unsent: string;
    refused(values: { reason: Value }): string;
    trouble: {
      denied: string;
      missing: string;
      busy: string;
      full: string;
    };
  };
  place: {
    title: string;
    map: string;
    none: string;
    noneLead: string;
    here: string;
    noFix: string;
    denied: string;
    pinHint: string;
    source: {
      device: string;
      manual: string;
      exif: string;
    };
    omit: string;
    staysInOriginal: string;
    undo: string;
    notSent: string;
    correct: string;
  };
  map: {
    layers: string;
    streets: string;
    imagery: string;
    areas: string;
    zoomIn: string;
    zoomOut: string;
    compassLetters: string[];
  };
  savedMaps: {
    title: string;
    help: string;
    limit: string;
    off: string;
    offer: string;
    explanation: string;
    started: string;
    measuring: string;
    noSize: string;
    save(values: { size: Value }): string;
    work(values: { project: Value }): string;
    view(values: { project: Value; time: Value }): string;
    saving: string;
    pause: string;
    resume: string;
    remove: string;
    onlyOpenStreetMap: string;
    noneStorable: string;
    states: {
      waiting: string;
      saved: string;
      paused: string;
      full: string;
      gaveWay: string;
    };
  };
  report: {
    draftTitle: string;
    title: string;
    note: string;
    required(values: { label: Value }): string;
    send: string;
    saveEdit: string;
    sendAgain: string;
    delete: string;
    confirmDiscard: string;
    confirmDelete: string;
    confirmForget: string;
    discardEdit: string;
    locked: string;
    erase: string;
    confirmErase: string;
    enlarge(values: { name: Value }): string;
    removePhoto(values: { name: Value }): string;
    confirmRemovePhoto: string;
    noPreview: string;
    method: {
      taken: string;
      picked: string;
    };
    uploaded: string;
    unsigned: string;
    marked: string;
    count(values: { count: number }): string;
    batch(values: { count: number; reports: Value }): string;
  };
  audience: {
    who: {
      reviewers: string;
      members: string;
      public: string;
      public_after_approval: string;
      public_after_release: string;
    };
    named(values: { name: Value }): string;
    unnamed: string;
    exact: string;
    rounded(values: { length: Value }): string;
    nowhere: string;
    place(values: { name: Value }): string;
    private(values: { titles: Value }): string;
  };
  form: {
    contentType: string;
    yes: string;
    no: string;
    flags: {
      yes: string;
      no: string;
    };
    private: string;
    privateHelp: string;
    carried: string;
    automatic: string;
    outdated: string;
    useNewest: string;
    unavailable: string;
    picker: {
      search: string;
      searchOrAdd: string;
      add: string;
      other(values: { typed: Value }): string;
      remove(values: { choice: Value }): string;
      none: string;
      some(values: { shown: number; all: number }): string;
      all(values: { count: number }): string;
    };
  };
  photos: {
    title: string;
    posts: string;
    list: string;
    map: string;
    empty: string;
    emptyAdvice: string;
    more: string;
    sendNow: string;
    drafts(values: { count: number }): string;
    untitled(values: { count: number }): string;
    away(values: { metres: number }): string;
    unsent(values: { count: number }): string;
    state: {
      draft: string;
      waiting: string;
      sending: string;
      sent: string;
      refused: string;
    };
    arrived(values: { count: number; photos: Value }): string;
    refused(values: { count: number }): string;
    show: string;
    editWaiting: string;
    willRetry: string;
    search: string;
    older: string;
    onlyHere: string;
  };
  outcome: {
    actions: {
      approve: string;
      reject: string;
      reopen: string;
      note: string;
    };
    by(values: { action: Value; name: Value }): string;
    rejected(values: { count: number }): string;
    reopen: string;
    workList: string;
  };
  mail: {
    open: string;
    select: string;
    openFor(values: { count: number }): string;
    summary(values: { count: number; reports: Value }): string;
    recipients: string;
    recipientsHelp: string;
    recent: string;
    subject: string;
    message: string;
    send: string;
    sent: string;
    sentAsLink: string;
    done: string;
    obstacle: {
      unavailable: string;
      membersOnly: string;
      offline: string;
      unsent: string;
      mixed: string;
    };
    shareLead: string;
    saveLead: string;
    fetch: string;
    fetching: string;
    share: string;
    shareFailed: string;
    save: string;
    valuesFile: string;
    sharePart(values: { number: number; parts: number }): string;
  };
  sheet: {
    print: string;
    savePDF: string;
    project: string;
    task: string;
    author: string;
    time: string;
    source: string;
    sources: {
      device: string;
      receiver: string;
    };
    signature: string;
    signed: string;
    age: string;
    isSigned: string;
  };
  compassPoints: string[];
  tasks: {
    title: string;
    empty: string;
    emptyAdvice: string;
    state: {
      new: string;
      open: string;
      sending: string;
      provided: string;
      done: string;
      accepted: string;
      declined: string;
      returned: string;
      withdrawn: string;
      reassigned: string;
    };
    reason: {
      returned: string;
      declined: string;
    };
    created(values: { day: Value }): string;
    due(values: { day: Value }): string;
    fresh(values: { count: number }): string;
    current(values: { name: Value }): string;
    inside: string;
    way(values: { distance: Value; direction: Value }): string;
    outside(values: { distance: Value; direction: Value }): string;
    photoCount(values: { taken: number; count: number }): string;
    photoOf(values: { number: number; photos: number }): string;
    elsewhere(values: { count: number }): string;
    previous: string;
    next: string;
    openReport: string;
    takePhotos: string;
    walk: string;
    attach: string;
    attachChosen: string;
    shutterOnly: string;
    nothingToAttach: string;
    detach: string;
    back: string;
    done(values: { count: number }): string;
    note: string;
    answer: string;
    send: string;
    missing(values: { count: number }): string;
    stillRecording: string;
    waiting: string;
    takeBack: string;
    refused(values: { reason: Value }): string;
    notSent(values: { name: Value }): string;
    unsentNote(values: { note: Value }): string;
    held: string;
    overdue(values: { day: Value }): string;
    there: string;
    lost: {
      withdrawn(values: { name: Value }): string;
      reassigned(values: { name: Value }): string;
    };
  };
  paths: {
    title: string;
    lead: string;
    leadFor(values: { task: Value }): string;
    name: string;
    untitled: string;
    interval: string;
    tone: string;
    follow: string;
    start: string;
    stop: string;
    recording: string;
    keepOpen: string;
    pointCount(values: { count: number }): string;
    gapCount(values: { count: number }): string;
    full: string;
    unstored: string;
    state: {
      recording: string;
      draft: string;
      waiting: string;
      sent: string;
      refused: string;
    };
    refused: string;
    tapAPoint: string;
    point(values: { number: number }): string;
    area: string;
    parcel: string;
    length: string;
    closing: string;
    points: string;
    flaws: {
      too_few_points: string;
      straight_line: string;
      crosses_itself: string;
    };
    save(values: { kind: Value }): string;
    keepForTask: string;
    confirmDelete: string;
  };
  receiver: {
    title: string;
    lead: string;
    notOnIPhone: string;
    notInBrowser: string;
    scan: {
      bluetooth: string;
      serial: string;
    };
    serialName: string;
    noService: string;
    baudRate: string;
    forget: string;
    failed(values: { cause: Value }): string;
    lost(values: { name: Value }): string;
    stage: {
      unreachable: string;
      connecting: string;
      silent: string;
      garbled: string;
      searching: string;
      fixed: string;
    };
    quality: string;
    used: string;
    qualities: {
      standalone: string;
      differential: string;
      precise: string;
      rtk_fixed: string;
      rtk_float: string;
      estimated: string;
      manual: string;
      simulated: string;
    };
  };
  sky: {
    title: string;
    plot(values: { count: number }): string;
    heard(values: { heard: number; above: number }): string;
    age(values: { count: number }): string;
    staleAge(values: { count: number }): string;
    noElements: string;
    filled: string;
    expectedOnly: string;
    showOne: string;
    showAll: string;
  };
  status: {
    title: string;
    level: {
      good: string;
      fair: string;
      bad: string;
    };
    position: {
      name: string;
      good(values: { accuracy: number }): string;
      rough(values: { accuracy: number }): string;
      waiting: string;
      denied: string;
    };
    camera: {
      name: string;
      good(values: { width: Value; height: Value }): string;
      low(values: { width: Value; height: Value }): string;
    };
    compass: {
      name: string;
      working: string;
      needsPermission: string;
      denied: string;
      silent: string;
    };
    storage: {
      name: string;
      free(values: { bytes: number }): string;
      low: string;
      persistent: string;
      evictable: string;
      ask: string;
    };
    connection: {
      name: string;
      good: string;
      checking: string;
      offline: string;
      unreachable: string;
      notCached: string;
    };
    galileo: {
      received(values: { count: number }): string;
      absent: string;
      unknown: string;
    };
    revoked: string;
  };
  settings: {
    title: string;
    signedInAs(values: { name: Value }): string;
    signOut: string;
    confirmSignOut(values: { count: number }): string;
    capture: string;
    average: string;
    averageHelp: string;
    averageRequired: string;
    samples(values: { count: number }): string;
    readout: string;
    putAway: string;
    putAwayHelp: string;
    vibrate: string;
    reset: string;
    outbox: string;
    outboxHelp: string;
    saveOutbox: string;
    guide: string;
    about: string;
    outboxImport: string;
  };
  guide: string[];
  about: {
    summary: string;
    version(values: { version: Value; host: Value }): string;
    signing: string;
    privacy: string;
    notices: string;
    console: string;
  };
  feed: {
    around(values: { town: Value }): string;
    anywhere: string;
    refresh: string;
    empty: string;
    emptyAdvice: string;
    post: string;
    end: string;
    more: string;
    stale(values: { when: Value }): string;
    denied: string;
    chooseTown: string;
    opens(values: { day: Value }): string;
    openUntil(values: { day: Value }): string;
    closed(values: { day: Value }): string;
    waiting: string;
    posted: string;
    pending: string;
  };
  explore: {
    title: string;
    search: string;
    none: string;
    hint: string;
    read: string;
    back: string;
    searchPlaces: string;
    noPlace: string;
  };
  post: {
    title: string;
    draftTitle: string;
    labels: {
      title: string;
      description: string;
    };
    up: string;
    down: string;
    liked(values: { share: Value; count: number }): string;
    comments(values: { count: number }): string;
    views(values: { count: number }): string;
    tally(values: { views: Value; up: Value; down: Value; comments: Value }): string;
    position(values: { index: Value; count: Value }): string;
    here: string;
    album: string;
    yourComment: string;
    comment: string;
    confirmDeleteComment: string;
    flag: string;
    flagPost: string;
    flagReport: string;
    flagReason: string;
    flagged: string;
    delete: string;
    confirmDelete: string;
    edit: string;
    mine: string;
    noneOfMine: string;
    withheld: {
      pending: string;
      flagged: string;
      removed: string;
    };
    removedFor(values: { reason: Value }): string;
    onMap: string;
    rounded(values: { length: Value }): string;
  };
  sharing: {
    share: string;
    invite: string;
    copied: string;
    failed: string;
    facebook: string;
    x: string;
  };
  places: {
    title: string;
    choose: string;
    at(values: { name: Value }): string;
    search: string;
    none: string;
    add(values: { name: Value }): string;
    address: string;
    addressCredit: string;
    noAddress: string;
    posts(values: { count: number }): string;
    follow: string;
    unfollow: string;
    maps: string;
  };
  licence: {
    label: string;
    names: {
      "all-rights-reserved": string;
      "CC-BY-4.0": string;
      "CC-BY-SA-4.0": string;
      "CC0-1.0": string;
    };
  };
  darkroom: {
    title: string;
    open: string;
    openNumbered(values: { number: Value }): string;
    tools: {
      look: string;
      crop: string;
      blackout: string;
    };
    hints: {
      look: string;
      crop: string;
      blackout: string;
    };
    plain: string;
    turn: string;
    add: string;
    remove: string;
    done: string;
    unreadable: string;
  };
  nickname: {
    join: string;
    title(values: { project: Value }): string;
    lead: string;
    label: string;
    free: string;
    closed: string;
    blocked: string;
    back: string;
  };
  inbox: {
    title: string;
    unread(values: { count: Value }): string;
    fresh: string;
    empty: string;
    push: string;
    pushUnavailable: string;
    pushDenied: string;
    mail: string;
    mailUnconfirmed: string;
  };
  profile: {
    title: string;
    lead: string;
    name: string;
    bio: string;
    picture: string;
    removePicture: string;
    save: string;
    saved: string;
    since(values: { name: Value; day: Value }): string;
    keep: string;
    keepLead: string;
    email: string;
    saveEmail: string;
    setPassword: string;
    confirmSignOut: string;
    data: string;
    download: string;
    delete: string;
    deleteLead: string;
    kept: string;
    keptIn(values: { project: Value; count: number }): string;
    unsentLost(values: { count: number }): string;
    confirmDelete: string;
    saveRealName: string;
  };
  feedback: {
    title: string;
    label: string;
    send: string;
    sent: string;
  };
  around: {
    title: string;
    report: string;
    cleaned: string;
    locate: string;
    tooFar: string;
    offline: string;
    denied: string;
    marker(values: { name: Value }): string;
    photo: string;
    before: string;
    after: string;
    reported: string;
    byYou: string;
    state: string;
    seenBy: string;
    others(values: { count: number }): string;
    stillThere: string;
    thanks: string;
    similar: string;
    similarLead: string;
    away(values: { length: Value; age: Value }): string;
    details: string;
    other: string;
    merged: string;
    awaitsRelease: string;
    unreleased: string;
    withdraw: string;
    confirmWithdraw: string;
    takeAfter: string;
    saveRound: string;
    anonymous: string;
    anonymousHelp: string;
  };
  saving: {
    ready: string;
  };
  screenLock: {
    needsTap: string;
    keepOn: string;
    refused: string;
  };
  check: {
    title: string;
    lead: string;
    begin: string;
    step(values: { number: number; steps: number; name: Value }): string;
    skip: string;
    names: {
      portrait: string;
      landscape: string;
      compass: string;
      position: string;
      storage: string;
      signing: string;
      saving: string;
      push: string;
      offline: string;
    };
    portrait: string;
    landscape: string;
    isUpright: string;
    compass: string;
    position: string;
    saving: string;
    save: string;
    fileText: string;
    wasSaved(values: { name: Value }): string;
    push: string;
    sendPush: string;
    wasPushed: string;
    offline: string;
    restartNow: string;
    restart: string;
    verdicts: {
      passed: string;
      failed: string;
      skipped: string;
    };
    allPassed: string;
    noneFailed: string;
    someFailed(values: { count: number }): string;
    flightMode: string;
    forReport: string;
    copy: string;
    copied: string;
    copyFailed: string;
    usable: string;
    unusable: string;
    remedy: string;
  };
  jobs: {
    choose: string;
    current(values: { name: Value }): string;
    open: string;
    list: string;
    search: string;
    here: string;
    none: string;
    useNew(values: { typed: Value }): string;
    unknown: string;
    checklist(values: { done: number; all: number }): string;
    lines: {
      open: string;
      draft: string;
      waiting: string;
      done: string;
    };
    shot(values: { name: Value }): string;
    photos: string;
    photosHelp: string;
    photosNotHere: string;
    pictureNotHere: string;
    takeAfter: string;
    after(values: { moment: Value }): string;
    paired: string;
    opacity: string;
    endAim: string;
  };
  marks: {
    open: string;
    title: string;
    shape: string;
    kinds: {
      arrow: string;
      box: string;
      text: string;
    };
    colour: string;
    colours: {
      red: string;
      yellow: string;
      blue: string;
      white: string;
    };
    words: string;
    help: string;
    add: string;
    remove: string;
    undo: string;
    done: string;
    unreadable: string;
  };
  review: {
    title: string;
    waiting(values: { count: number }): string;
    unsent(values: { count: number }): string;
    notHere: string;
    text: string;
    textHelp: string;
    needsText: string;
    actions: {
      approve: string;
      reject: string;
      note: string;
      internal_note: string;
    };
    message: string;
    internal: string;
    voiceNote: string;
    refused(values: { name: Value }): string;
    yourText(values: { words: Value }): string;
  };
  terms: {
    link: string;
    accept: string;
    title: string;
    lead(values: { project: Value }): string;
    changed(values: { project: Value }): string;
  };
  contest: {
    lead: string;
    realName: string;
    contact: string;
    privacy: string;
    details: string;
    limit(values: { count: number }): string;
    closed: string;
    over: string;
    results: string;
  };
  following: {
    thanks: string;
    thanksWith(values: { reference: Value }): string;
    follow: string;
    reference: string;
    address: string;
    updates: string;
    ownAddition: string;
    addition: string;
    link: string;
    linkLead: string;
    getLink: string;
    copy: string;
    copied: string;
    notCopied: string;
    open: string;
  };
  zoom: {
    photo: string;
    in: string;
    out: string;
  };
  mute: {
    mute(values: { name: Value }): string;
    unmute(values: { name: Value }): string;
    muted(values: { name: Value }): string;
    title: string;
    lead: string;
    none: string;
  };
  attachments: {
    notStored: string;
    tooLarge(values: { size: number; most: number }): string;
    confirmDelete(values: { name: Value }): string;
    refused(values: { name: Value; reason: Value }): string;
    reportArrived: string;
  };
  video: {
    modes: {
      photo: string;
      video: string;
    };
    record: string;
    stop: string;
    saving: string;
    pick: string;
    copying: string;
    notAdded: string;
    wrongType: string;
    tooLong(values: { length: Value; most: Value }): string;
    count(values: { count: number }): string;
    both(values: { photos: Value; videos: Value }): string;
    send(values: { contents: Value }): string;
    review(values: { contents: Value }): string;
    numbered(values: { number: number; photos: number }): string;
    play(values: { name: Value }): string;
    size: string;
    unsent(values: { count: number }): string;
    needsNetwork: string;
    cannotPlay: string;
    unfinished: string;
    notes: {
      silent: string;
      cannotRecord: string;
      timeLimit: string;
      sizeLimit: string;
      full: string;
      interrupted: string;
    };
  };
  documents: {
    title: string;
    add: string;
    copying: string;
    wrongType: string;
    tooMany(values: { most: number }): string;
    count(values: { count: number }): string;
    unsent(values: { count: number }): string;
    pages(values: { count: number }): string;
    page(values: { number: number; all: number }): string;
    view: string;
    goTo: string;
    save: string;
    offline: string;
    partlyOffline(values: { kept: number; all: number }): string;
    notOffline: string;
    pageNotHere: string;
  };
}

export interface PresetText {
  form: string;
  statuses: {
    submitted: string;
    approved: string;
    rejected: string;
    accepted: string;
    declined: string;
    published: string;
    open: string;
    scheduled: string;
    cleaned: string;
    duplicate: string;
  };
  fields: {
    job_number: string;
    vendor_number: string;
    category: string;
    keywords: string;
    kind: string;
    size: string;
  };
  choices: {
    category: {
      progress: string;
      completed: string;
      safety: string;
      impediment: string;
    };
    kind: {
      litter: string;
      "household waste": string;
      furniture: string;
      "building waste": string;
      "dog mess": string;
      hazardous: string;
    };
    size: {
      small: string;
      medium: string;
      large: string;
    };
  };
  looks: {
    sepia: string;
    mono: string;
    noir: string;
    tonal: string;
    fade: string;
    process: string;
    transfer: string;
  };
}

export type ScriptPhrase =
  | "Added {{number}} of {{total}}."
  | "After"
  | "Approved"
  | "As reported"
  | "Blackspot {{rank}}"
  | "Close"
  | "Copied"
  | "Copy this page’s address"
  | "Ctrl + Enter to reject"
  | "Ctrl + Enter to save"
  | "Ctrl + Enter to send"
  | "Discard your changes to the marks?"
  | "Fetching the photos…"
  | "Find in this view"
  | "Layers"
  | "Link copied"
  | "Not saved yet."
  | "Not saved. {{reason}}"
  | "Nothing matches"
  | "Open the report"
  | "Open this report"
  | "Photo {{label}}"
  | "Rejected"
  | "Reopened"
  | "Reported {{day}}"
  | "Satellite"
  | "Saved an internal note on"
  | "Saved."
  | "Selected: now copy it"
  | "Sending {{number}} of {{total}}…"
  | "Sent a message about"
  | "Share part {{number}} of {{total}}…"
  | "Sign in again in another tab, then repeat this."
  | "Stop {{label}}"
  | "Streets"
  | "That one is free."
  | "The photos are ready. Press again."
  | "These photos could not be shared. Choose fewer, or download them below."
  | "This photo has as many marks as it can hold. Remove one first."
  | "Try again"
  | "Use “{{typed}}”"
  | "Waits for a check"
  | "What you see may be out of date."
  | "You are signed out. Sign in again in another tab, then go on here."
  | "Your location is not available. Tap the map instead."
  | "Zoom in"
  | "Zoom in on {{number}} reports"
  | "Zoom out"
  | "{{name}} is a document. Choose Add a PDF on the page of its report or job."
  | "{{name}} is left out: it is part of a Live Photo."
  | "{{name}} is longer than the limit of {{limit}} minutes."
  | "{{name}} shares its name with a file in another folder. Use trigpoint import."
  | "{{name}} was not among the files."
  | "{{number}} added"
  | "{{number}} more: type to narrow them down"
  | "{{number}} not added"
  | "{{number}} reports"
  | "{{number}} ticked"
  | "{{number}} ticked: at most {{limit}} at once"
  | "{{number}} to go"
  | "{{reason}} Trying again…"
  | "{{reason}} What you entered is still here.";
