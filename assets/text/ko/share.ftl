## 공유

export-too-long = 웹 페이지에는 { $most }개 단계까지 담을 수 있는데 이 실행은 더 깁니다. 더 큰 단위(--by turn)나 더 좁은 범위(--steps A..B)를 고르세요.
export-broken-lesson = “{ $title }” 레슨의 { $page }쪽이 코드와 맞지 않습니다. “검사”나 “loopscope lessons check”로 이유를 확인하세요.
export-nothing-to-ask = 낼 질문이 없습니다. 프로그램이 문제가 되려면 2~12줄을 출력해야 합니다.
export-not-for-lessons = 여러 레슨은 .html, .pdf, .ron으로만 저장할 수 있습니다.
course-title = 자바스크립트 이벤트 루프 배우기
layout-phone = 휴대폰
format-html = HTML

## 학습지

key-title = 정답: { $title }
your-name = 이름
paused = 실행을 이 순간에 멈췄습니다:
paused-at-line = 실행을 { $line }행에서 멈췄습니다:
number-the-lines = 출력되는 순서대로 번호를 쓰세요.
number-the-cards = 이벤트 루프가 꺼내는 순서대로 번호를 쓰세요.
write-the-line = 다음에 실행될 행
write-why = 이유
also-right = 다른 정답:

## 결과

students = { $count }명
results-of = { $title }: { $count }명
is-practice = 시험이 아니라 연습용입니다. 학생이 받는 파일 안에 정답이 들어 있습니다.
right-of = { $answered }개 중 { $right }개 정답
rules-missed = 학생들이 놓친 규칙
results-questions = 질문
results-students = 첫 답안
commonest-mistake = 가장 많은 오답({ $count }명): { $text }
results-damaged = { $name } 파일을 건너뛰었습니다. 손상됐거나 결과 파일이 아닙니다.
results-newer = { $name } 파일을 건너뛰었습니다. 더 새로운 Loopscope에서 만든 파일입니다.
results-foreign = { $name } 파일을 건너뛰었습니다. 다른 숙제의 결과입니다.
results-duplicate = { $name } 파일을 건너뛰었습니다. 같은 학생의 결과가 다른 파일에 있습니다.
results-none = 결과가 담긴 파일이 없습니다.

## 공유 창

preset-blog = 블로그
preset-slide = 슬라이드
preset-handout = 학습지
preset-web-page = 웹 페이지
preset-homework = 숙제
preset-is-blog = 핵심 장면만 담은 짧은 애니메이션입니다. 휴대폰에서도 잘 읽힙니다.
preset-is-slide = 재생 위치의 단계를 담은 1920 × 1080 그림 한 장입니다.
preset-is-handout = 답을 적을 칸이 있는 학습지입니다. 정답지는 같은 폴더에 따로 저장됩니다.
preset-is-web-page = 어느 브라우저에서나, 오프라인에서도 재생되는 파일 하나입니다. 화면 크기와 테마에 맞춰 바뀌므로 미리 보기는 내용만 보여 줍니다.
preset-is-homework = 학생은 브라우저나 이 앱에서 풀고(코드 고치기는 앱에서만 채점됩니다) 작은 결과 파일을 보냅니다. 받은 파일은 이 창에 끌어다 놓으세요.
more-options = 세부 옵션
steps-key = 핵심 장면
steps-questions = 학습지
hold = 그림마다 머무는 시간(초)
hold-seconds = 머무는 시간
only-lines = 이 행만 표시
first-line = 첫 행
last-line = 마지막 행
pictures = 그림 { $count }장
lasts = { $seconds }초
measuring = 크기 계산 중…
about-size = 약 { $size }
choose-coarser = 웹 페이지에 담기에는 너무 깁니다. ‘단계’에서 더 큰 단위나 범위를 고르세요.
preview = 미리 보기
previous-picture = 이전 그림
next-picture = 다음 그림
caption-and-notes = 설명과 메모
note = 화살표로 가리킬 메모
a-bar = 시간 축의 막대
click-to-note = 미리 보기에서 카드나 코드의 행, 막대를 클릭하면 강조하고 메모를 달 수 있습니다.
remark-is-lost = 보관 중이지만 그 순간이 더는 일어나지 않습니다: { $text }
go-to-remark = { $step }단계에도 있음: { $text }
exporting = 내보내는 중…
homework-title = 숙제 이름
other-homework = 다른 숙제
new-homework = 새 숙제…
in-this-homework = 이 숙제에 담긴 것
homework-needs = 이름을 짓고 레슨이나 연습 문제를 추가하세요.
save-web-page = 웹 페이지로 저장…
save-lesson-file = 앱용 파일로 저장…
save-worksheet = 학습지로 저장…
homework-has-gaps = 이 숙제에 사라졌거나 열리지 않는 항목이 있습니다. 목록에서 빼 주세요.
do-open-results = 학생 결과 열기…
do-forget-results = 이 파일들 닫기
do-save-table = 표로 저장…
do-save-results = 내 결과 저장…
do-homework-summary = 요약과 결과 파일
results-title = 학생 결과
drop-more = 파일을 창에 더 끌어다 놓으면 추가됩니다.
present-question = 발표: { $question }
open-the-homework = 여기서 낸 숙제가 아닙니다. 숙제의 .ron 파일을 연 뒤 다시 해 보세요.
hand-in = 저장한 파일을 선생님께 보내세요. 이름과 첫 답안이 들어 있습니다.
saw-solution = 모범 답안을 봄
code-that-prints = “{ $text }” 출력 코드
back-to-homework = 숙제로 돌아가기
name-first = 결과를 저장하려면 선생님이 아는 이름을 입력하세요.
homework-intro = “{ $title }” 숙제입니다(모두 { $count }개). 질문마다 처음 낸 답이 결과 파일에 담기고, 파일은 마지막에 저장합니다.
