"""The words by which headers, names and sheets hint at what they are.

English, Italian, Polish, German, Spanish, French, Portuguese and Dutch, without accents. `*` is any ending.
A word marked `~` has other uses, as a surname or as initials, and so never settles anything by itself.
"""

from typing import Literal

Hint = Literal[
    "subject",
    "id",
    "serial",
    "rater",
    "person",
    "given_name",
    "label",
    "variable",
    "occasion",
    "subgroup",
    "cluster",
    "trait",
    "aside",
    "reference",
    "verdict",
    "computed",
    "frequency",
    "practice",
    "category",
    "question",
    "noun",
]


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


#: Of columns that follow the ratings, and of all that hold something other than a rater's ratings.
DERIVED = _set("reference verdict computed")
NO_RATINGS = DERIVED | _set("id serial variable occasion subgroup cluster trait aside frequency practice")

WORDS: dict[Hint, str] = {
    "given_name": """adam agata agnieszka ahmed alan alberto alessandra alessandro alex alexander ali alice
        alicja amanda amy ana andrea andreas andrew andrzej angela ania ann anna anne antonio barbara bartek
        bea beata ben bob brian bruno carl carla carlo carlos carmen carol caroline celina charles charlie
        charlotte chiara chloe chris christian claire clara claudia cleo dan dana daniel daniela dario dave
        david davide diana diego dorota ed elena eli elisa elizabeth ella ellen emily emma eric erik eva eve
        ewa fatima federica federico felix francesca francesco frank franz fred gabriel george giorgio
        giovanni giulia giuseppe gosia grace greg hanna hannah hans harry helen helena henry hugo ian ines
        irene isabel ivan jack jacek jakub james jan jane jean jen jennifer jessica jim joanna joao joe john
        jonas jorge jose juan julia julie karen karl karolina kasia katarzyna kate katie kevin kim krzysztof
        lars laura lea lena leo linda lisa liz lorenzo luca lucia lucy luigi luis lukas lukasz maciej magda
        marc marcin marco marek maria marie mario mark marta martin martina mary mateusz matt matteo matthew
        maya mei mia michael michal michelle miguel mike mohammed monica monika natalia nick nicola nina
        noah ola olga oliver olivia omar pablo paola paolo pat paul paula pawel pedro peter petra pierre
        piotr priya rachel raj rebecca richard rita rob robert roberto rosa ruth sam sandra sara sarah
        silvia simon simone sofia sophie stefan stefano steve sue susan thomas tim tina tom tomasz tomek
        valentina vera victor wei william wojtek yuki zoe zofia abdul agnes aisha alba aleksandra alessia
        alexandra alina amelia amir anders andre anita anja anton ava axel beatrice beth bianca boris
        camilla catherine cecilia chen cristina diane dominik edward eleanor elias elise emil enrico erin
        ethan fabio filip fiona florian freya gabriela giorgia greta hassan heidi ida igor ilaria ingrid
        iris isabella jacob jason johanna josh julian kamil kamila kasper katrin klaus kristina leila leon
        liam lily louis louise lucas magdalena malgorzata manuel mateo max megan mila nadia natalie nathan
        nicole niklas nora oscar patrick philip rafael rafal riccardo ryan sabine samuel sebastian sofie
        stefania sven tobias ursula victoria vincent weronika yusuf zosia adams ahmad anderson baker bianchi
        brown clark davies davis dubois evans fischer foster garcia green gupta hall harris hughes ito
        jackson johnson jones khan kowalski kowalska kumar lee lewis li liu lopez martinez meyer miller
        moore muller nguyen novak nowak okafor park patel roberts robinson rossi russo schmidt shah silva
        singh smith tanaka taylor thompson walker wang weber white williams wilson wong wood wright young
        zhang""",
    "subject": """subject* subj item* unit* case* patient* sample* specimen* document* doc text* post posts
        tweet* image* img video* clip* photo* picture* essay* article* abstract* paper* study part parts
        target* stimul* task hit file* sentence* utterance* segment* excerpt* extract statement* student*
        ~child slide* scan scans instance example object* question ~q vignette* vig scenario* lesion*
        transcript* interview* conversation* dialog* tooth word turn prompt review message url soggett*
        pazient* caso casi campion* testo frase domanda immagin* articol* obiekt* pacjent* przypad* badany
        badani wypowiedz* probk* tekst* zdanie zdjeci* pytanie jednostk* ~fall proband* einheit* objekt* frage
        bild sujet* pacient* muestra* pregunta imagen texto sujeito* cas""",
    "id": "id ids uid uuid pid key identifier hash record",
    "serial": """no nr num number numer numero nummer lp index idx row line seq sn unnamed riga wiersz
        zeile""",
    "rater": """rater* coder* judge* annotator* observer* reviewer* assessor* evaluator* appraiser* grader*
        worker* reader* expert* labeler* labeller* scorer* marker* examiner* operator* inspector* clinician*
        doctor* dr prof mr mrs ms miss physician* surgeon* resident radiologist* pathologist* nurse*
        teacher* novice* senior junior panellist* panelist* screener* respondent* contributor* user username
        turker* obs human* llm gpt chatgpt claude gemini llama ai by dott valutator* giudic* codificator*
        annotatr* osservator* revisor* espert* lettor* sedzi* oceniajac* koder* obserwator* ekspert*
        anotator* recenzent* lekarz* bewerter* beurteiler* kodierer* codierer* gutachter* beobachter*
        prufer* evaluador* juez jueces codificador* observador* anotador* juge* evaluateur* codeur*
        annotateur* observateur* lecteur* avaliador* juiz* beoordelaar*""",
    "person": """name email mail your participant* model who nome imie nazwisko nombre nom naam initials
        partecipant* uczestni* teilnehmer*""",
    "label": """label* rating* value* answer* response annotation score* code codes ~category ~cat ~class
        grade judgment judgement decision* choice winner vote result etichett* valutazion* giudizio
        ~categori* punteggio risposta valore voto ocena etykiet* ~kategori* odpowiedz wartosc kod decyzja
        wynik bewertung urteil wert antwort entscheidung etiqueta calificacion puntuacion respuesta
        valor""",
    "variable": """variable* var dimension* domain* criteri* aspect* attribute* feature* measure metric
        construct field variabil* zmienn* kryteri* wymiar* merkmal* kriteri*""",
    "occasion": """session* round* trial* wave ~phase occasion* repeat* repetition replicate* ~rep ~run
        ~visit timepoint ~reading ~read ~attempt ~week ~day ~pre ~before ~after ~test retest ~baseline
        ~followup prova turno lettura runda sesja pomiar podejscie tura durchgang runde sitzung messung
        ronda sesion seance essai rodada ronde""",
    "subgroup": "subgroup sottogruppo podgrupa",
    "cluster": "cluster klaster",
    "trait": """age sex gender group batch site centre center hospital clinic ~ward ~school country region
        condition ~source year years experience ~set split ~order version language ~lang difficulty length
        smok* diabet* pregnan* married ~male ~female inpatient outpatient urgent emergency admitted insured
        employed vaccinated obese ~died dead ~alive ~adult ~prior ~previous ~history ~is ~has treatment
        treated ~arm cohort ~side bmi height eta sesso genere gruppo centro reparto fumator* wiek plec grupa
        osrodek oddzial palacz alter geschlecht gruppe raucher edad sexo grupo fumador sexe groupe""",
    "aside": """comment* note notes remark* rationale reason* explanation justification confidence confident
        ~conf certainty ~sure time timestamp date duration seconds secs ~sec ~rt progress status finished
        complete completed latitude longitude consent input created updated durata tempo uwagi komentarz*
        czas pewnosc kommentar* bemerkung* zeit dauer comentario* tiempo""",
    "reference": """gold ~golden truth ground ~true reference ~ref ~gt standard ~correct ~expected ~actual
        ~master ~biopsy ~histolog* ~pathology ~culture ~autopsy ~pcr ~outcome ~diagnosis ~confirmed
        ~verified ~surgery ~mri ~ct ~solution ~esito ~diagnosi ~istologia ~rozpoznanie ~diagnoza ~diagnose
        ~befund riferimento verita ~biopsia wzorzec wzorcow* odniesienia zloty referenc* referenz*
        goldstandard referentie""",
    "verdict": """consensus final finale adjudicat* resolved resolution reconcil* ~agreed majority mode
        modal arbiter arbitr* tiebreak* consenso maggioranza moda konsensus konsens koncow* ostateczn*
        wiekszosc dominanta mehrheit* mayoria majorite""",
    "computed": """total* ~tot sum summary ~grand cvi ~overall mean average avg median ~sd std stdev
        variance range ~min minimum maximum diff difference ~agree agreement ~disagree disagreement match
        unanimous ~same kappa alpha percent pct share tie subtotal somma ~media mediana accordo quota parita
        suma razem ogolem lacznie srednia zgodn* zgoda udzial remis summe gesamt* insgesamt mittelwert
        ubereinstimmung promedio acuerdo moyenne somme accord totaal""",
    "frequency": """n count counts freq frequency ~weight conteggio frequenza liczba licznosc anzahl
        haufigkeit frecuencia""",
    "noun": "~tone ~topic ~theme ~frame ~stance ~content ~style ~valence ~tono ~tema ~temat ~thema",
    "practice": """practice training pilot demo template instruction* readme codebook legend esempio
        istruzion* esercit* cwiczen* instrukcj* przyklad* ubung* anleitung practica ejemplo""",
}
#: These leave a header as plain as it was: "standard di riferimento", "label of the item".
FILLERS = _set("of the i di de del der")
#: Few people's names end so.
NOUN_ENDINGS = "tion|sion|ment|ness|ity|ogy|sis|ive|ous|tic|ical|ated|ised|ized|ured|ery|opy|aphy|zione|ung"
#: What is rated, and never who rates it or by which method.
QUALITIES = """.{3,}(?:ness|ity|ency|enza|ezza|ful|ita|osc|keit|heit|idad|idade)|.{5,}(?:acy|ance|ence)
    |grammar|spelling|vocabulary|syntax|mechanics|conventions|cohesion|organi[sz]ation|structure|content|ideas
    |grounded|grounding|polite|relevant|coherent|fluent|accurate|concise|toxic|tone|topic|valence|arousal
    |safety|style"""
#: What a checkbox holds.
TICKED = {1.0, *_set("yes y true checked on si sì tak ja oui vero prawda wahr")}
UNTICKED = {0.0, *_set("no n false unchecked off nie nein non falso fałsz falsch")}
