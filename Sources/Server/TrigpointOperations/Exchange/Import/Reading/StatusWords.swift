import TrigpointAPI
import TrigpointServices

/// The words that other systems use for statuses, in the main European languages.
enum StatusWords {
    private static let negations: WordList = "not no non never unable cannot nicht kein* pas niet geen nie"
    /// In order of precedence: "closed as a duplicate" is a duplicate.
    private static let meanings: [(StatusMeaning, WordList)] = [
        (.duplicate, "duplicat* dup duplikat* doppelt dublette doublon duplicado dubbel*"),
        (
            .rejected,
            """
            reject* declin* refus* invalid cancel* withdrawn hidden spam void unfounded abgelehnt storniert ungültig \
            rejeté* annulé* rechaz* anulad* respint* rifiutat* afgewezen geannuleerd odrzucon* zamítn*
            """
        ),
        (
            .cleaned,
            """
            clean cleaned clear cleared fixed resolved solved closed done complete completed finished removed \
            collected erledigt behoben beseitigt geschlossen abgeschlossen résolu* traité traitée terminé terminée \
            clos close clôturé clôturée fermé fermée resuelt* cerrad* finalizad* risolt* chius* resolvid* concluíd* \
            afgehandeld klaar opgelost gesloten gereed zamknięt* zakończon* vyřešen* åtgärdad løst
            """
        ),
        (
            .scheduled,
            """
            schedul* planned assigned progress dispatched started geplant bearbeitung beauftragt cours planifié* \
            programmé* curso proceso asignad* corso andamento behandeling gepland ingepland realizacji trakcie
            """
        ),
        (
            .open,
            """
            open opened reopened new confirmed unconfirmed pending received reported submitted acknowledged \
            investigating unresolved active offen neu gemeldet ouvert* nouveau nouvelle abiert* nuev* pendiente apert* \
            nuov* abert* nieuw gemeld nowe otwart* nový öppen
            """
        ),
    ]
    /// The only words that may stand beside one for "cleaned". Others may turn it round: "to be cleared", "ej
    /// åtgärdad".
    private static let harmless: WordList = """
        by user council staff crew contractor case request report issue job work status was has been and already all \
        up as successfully verified action taken
        """
    /// Words that, after a negation, say that nothing will be done: "not responsible", "no further action".
    private static let refusals: WordList = "responsib* action fix found zuständig"
    static let approvals: WordList =
        "approv* accept* genehmigt freigegeben angenommen approuvé* validé* aprobad* goedgekeurd"

    static func meaning(of status: String) -> StatusMeaning? {
        let words = status.plainWords
        let meaning = meanings.first { meaning, list in
            words.contains(where: list.contains)
                && (meaning != .cleaned || isNegated(words)
                    || words.allSatisfy { list.contains($0) || harmless.contains($0) || Int($0) != nil })
        }?.0
        guard isNegated(words) else { return meaning }
        if words.contains(where: refusals.contains) { return .rejected }
        return meaning.map { _ in .open }
    }

    static func isNegated(_ words: [String]) -> Bool { words.contains(where: negations.contains) }
}
