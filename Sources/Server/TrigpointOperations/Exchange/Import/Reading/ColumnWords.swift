import TrigpointServices

/// The words that headings use for the parts of a report, in the main European languages.
enum ColumnWords {
    /// Words for a row itself, which may stand beside any other: `Report ID`, `case_status`.
    static let row: WordList = """
        report request service case ticket issue incident complaint enquiry record submission entry item sr unique \
        instance meta ec object global of the de du del la van meldung melding vorgang signalement incidencia aviso \
        segnalazione zgłoszenia
        """
    static let id: WordList = """
        id uuid guid key ref reference ticket number no nr num nummer numero numéro número numer číslo kennung \
        referenz référence referencia identifiant identificador fid objectid globalid instanceid vorgangsnummer \
        meldingsnummer
        """
    static let title: WordList =
        "title subject titel betreff titre objet título asunto titolo oggetto onderwerp tytuł název rubrik заглавие"
    static let description: WordList = """
        description detail details beschreibung descriptif descripción descrição descrizione omschrijving beschrijving \
        opis popis beskrivning beskrivelse kuvaus описание
        """
    static let status: WordList = "status state *status zustand statut état estado stato stav stan tila статус"
    static let category: WordList = """
        category kind type kategorie art typ catégorie categoría tipo categorie soort kategoria kategori категория
        """

    static let date: WordList = """
        date datetime timestamp day when today *datum zeitpunkt fecha data dato päivämäärä pvm dátum дата ημερομηνία
        """
    static let time: WordList = "time *zeit heure hora ora tijd tijdstip godzina czas čas tid klokkeslett час"
    /// Words that may stand beside those for a date or a time, and add nothing.
    static let dateFillers: WordList =
        "date time dt at on am um le el il op de du del of utc local and und report request case"
    /// Words for the moment when a report came about, best first.
    static let beginnings: [WordList] = [
        """
        created creat* reported requested open opened logged erstell* gemeldet melde* eingang* création créé signalé \
        creación creado alta creazione criação aanmaak* aangemaakt gemeld meldings* utworz* zgłosz* vytvoř* skapad \
        oprettet opprettet
        """,
        """
        observ* taken found seen survey* incident occurr* recorded captured start started beobacht* aufnahme* erfass* \
        fund*
        """,
        "submi* received",
    ]
    /// Words for the moment when its problem was dealt with, best first.
    static let endings: [WordList] = [
        """
        cleaned cleared fixed resolved completed completion removed erledig* beseitig* behoben résolution resolución \
        afgehandeld opgelost
        """,
        "closed close closure geschlossen abschluss* clôture cierre chiusura gesloten",
    ]
    /// Words for other moments, which are never taken for a report's own.
    static let otherMoments: WordList = """
        update* modif* edit* changed last due deadline target expected planned end upload* export* acknowledged \
        confirmed action birth born geburt* änderung* geändert aktualis* *frist fällig* échéance actualiz* gewijzigd
        """
}
