"""What WhatsApp writes in place of a message. Shapes cover most languages; the rest are listed."""

import re

_MEDIA = (
    "image|photo|video|audio|sticker|gif|document|contact card|media|video note|voice message"
    "|bild|dokument|kontaktkarte|medien|vidéo|médias|fiche contact|imagen|vídeo|documento|multimedia|imagem|áudio"
    "|figurinha|mídia|immagine|afbeelding|изображение|видео|аудиофайл|стикер|документ|görüntü|obraz|gambar"
)
_GONE = (
    "omitted|weggelassen|ausgeschlossen|absente?|omise?|retirée?|manquant|omitid[oa]|ocultad[oa]|oculta|omess[aoi]"
    "|weggelaten|отсутствует|dahil edilmedi|pominięty|tidak disertakan"
)
OMITTED = re.compile(rf"\b(?i:{_MEDIA}) (?:{_GONE})")
FILE_ATTACHED = (  # a.jpg (file attached)
    r"[^\n]{1,100}\.(?i:jpe?g|png|webp|gif|heic|mp[34]|3gp|mov|opus|ogg|m4a|aac|wav|amr|pdf|vcf"
    r"|(?:doc|xls|ppt)x?|txt|csv|zip|apk|epub|was) (?:\([^\n()]{3,30}\)|<[^\n<>]{3,30}>)"
)
ATTACHED = re.compile(
    r"<[^<>3][^<>]{2,150}>"  # <Media omitted> and <attached: a.jpg>, in any language
    rf"|{FILE_ATTACHED}"
    rf"|(?:.{{1,100}}\.\w{{2,4}} (?:• .{{1,20}} )?)?{OMITTED.pattern}"
    r"|[^\s:]+(?: [^\s:]+)? ?: https?://maps\.\S+"
    r"|(?i:live location shared|live-standort (?:wird )?geteilt|localisation en direct partagée"
    r"|ubicación en tiempo real compartida|localização em tempo real compartilhada|posizione in tempo reale condivisa)"
    r"|(?:POLL|EVENT|UMFRAGE|SONDAGE|ENCUESTA|ENQUETE|SONDAGGIO) ?:.*|null"
    r"|(?:Missed (?:group )?(?:voice|video) call|Verpasster (?:Sprach|Video)anruf|Appel (?:vocal|vidéo) manqué"
    r"|Llamada perdida|Videollamada perdida|Chamada de (?:voz|vídeo) perdida)(?:, .*)?"
    r"|Waiting for this message\b.*|You received a view once message\b.*"
)
WITHDRAWN = re.compile(
    r"(?:This message was deleted(?: by admin.*)?|You deleted this message(?: as admin)?"
    r"|Diese Nachricht wurde gelöscht|Du hast diese Nachricht gelöscht|Ce message a été supprimé"
    r"|Vous avez supprimé ce message|Se eliminó este mensaje|Este mensaje fue eliminado|Eliminaste este mensaje"
    r"|(?:Essa|Esta) mensagem foi apagada|Mensagem apagada|Você apagou (?:essa|esta) mensagem"
    r"|Questo messaggio è stato eliminato|Hai eliminato questo messaggio|Dit bericht is verwijderd"
    r"|(?:U|Je) hebt dit bericht verwijderd|Данное сообщение удалено|Это сообщение удалено|Вы удалили данное сообщение"
    r"|Bu mesaj silindi|Bu mesajı sildiniz|Ta wiadomość została usunięta|Pesan ini (?:telah )?dihapus)\.?"
)
EDITED = re.compile(r"<(?<=[ \u200e]<)[^\W\d_]+(?: [^\W\d_]+){1,5}\.?>(?=\n)")  # <This message was edited>
ENCRYPTED = re.compile(
    r"\u200e?(?:Messages|Nachrichten|Les messages|Los mensajes|As mensagens|I messaggi|Berichten|Сообщения)\b.{5,90}"
    r"(?:end-to-end|Ende-zu-Ende|bout en bout|extremo a extremo|ponta a ponta|сквозным)"
)
# Notices that needn't name anyone who writes in the chat.
GROUP_NOTICE = re.compile(
    r".{0,80}\b(?:[Gg]ro?upp?[eo]?|groep|групп\w+)\b(?:.*[^.!?]$|.*[\"“„«]|'s)"
    r"|.{0,80}\b(?:security code|[Dd]isappearing messages|Sicherheitsnummer|code de sécurité|Tap to)\b"
    r"|(?:.{1,40} (?:added|removed) .{1,40}|.{1,40} left|You were added|You're now an admin)(?<![.!?])$"
)
