## Help

help-loopscope = 자바스크립트 이벤트 루프가 코드를 실행하는 모습을 보여 줍니다. 명령 없이 실행하면 창이 열립니다.
help-run = 프로그램을 실행하고 콘솔 출력을 보여 줍니다
help-trace = 모든 단계를 한 줄에 하나씩 JSON으로 출력합니다
help-orders = 실제 런타임에서 나올 수 있는 출력을 나열합니다
help-export = 단계를 PNG, SVG, GIF, PDF, 마크다운 스토리보드로 그리거나 웹 페이지, 학습지, 숙제를 만듭니다
help-lessons = 레슨을 나열하거나 검사합니다
help-list = 내장 레슨을 나열합니다
help-check = 내장 레슨 또는 파일이나 폴더의 레슨을 검사합니다
help-arg-file = .js, .mjs, .cjs, .ts, .html 파일이나 레슨(.ron). -는 표준 입력
help-arg-dir = 레슨 파일 또는 레슨 폴더
help-arg-course = 내장 코스가 지키는 모든 기준으로 폴더를 검사합니다
help-arg-host = 시뮬레이션할 런타임. 기본값은 코드를 보고 정합니다
help-arg-lang = 메시지와 다이어그램의 언어
help-arg-click = 시작하고 MS 뒤에 일어나는 실제 사용자의 클릭. 여러 번 쓸 수 있습니다
help-arg-request = 시작하고 MS 뒤에 프로그램의 서버에 오는 요청. 경로 뒤에 본문을 적을 수 있고, 여러 번 쓸 수 있습니다
help-arg-message = 열려 있는 WebSocket과 EventSource에 오는 메시지. 여러 번 쓸 수 있습니다
help-arg-line = 표준 입력에 치는 한 줄. 여러 번 쓸 수 있습니다
help-arg-longer = 단계와 시간 한도를 늘립니다. 여러 번 쓸 수 있습니다
help-arg-detail = 반복문이나 재귀 하나를 몇 단계까지 기록한 뒤 나머지를 접을지
help-arg-viewport = 페이지의 너비와 높이, 픽셀 단위 (기본값: 800x600)
help-arg-folder = 프로그램에 이름이 적힌 파일을 가져와도 되는 상위 폴더
bad-viewport = 너비와 높이를 { $least }부터 { $most } 사이로 쓰세요. 예: 390x700
folder-hint = 폴더를 허용하려면 --folder에 적으세요.
bad-folder = --folder에는 { $name } 파일이 들어 있는 폴더를 적어야 합니다.
help-arg-stats = 단계 수와 기록 시간도 출력합니다
help-arg-json = JSON으로 출력합니다
help-arg-output = 저장할 파일. 확장자가 형식을 정합니다
help-arg-step = 정지 이미지로 만들 단계(기본값: 마지막)
help-arg-steps = GIF, PDF, 스토리보드, 웹 페이지에 담을 단계(양 끝 포함)
help-arg-by = 그림으로 만들 단계의 단위(GIF와 스토리보드의 기본값: 핵심 장면)
help-arg-scale = 포인트당 픽셀 수(1~4)
help-arg-theme = 색상 테마
help-arg-layout = 16:9 슬라이드, 블로그용 세로 배치, 또는 휴대폰 너비
help-arg-inputs = 프로그램이나 레슨(.ron 파일 또는 lesson:ID). 웹 페이지, 학습지, 숙제에는 여러 개나 폴더, “course”도 쓸 수 있습니다
help-arg-lines = 보여 줄 코드의 행 범위(양 끝 포함)
help-arg-hold = GIF가 그림마다 머무는 시간(기본값: 1.3)
help-arg-pages = 레슨의 쪽마다 본문과 함께 그림 한 장
help-arg-homework = 레슨을 이 이름의 숙제로 만듭니다. 숙제를 마치면 결과 파일이 생깁니다
help-results = 학생들의 결과 파일을 집계합니다
help-arg-results = 학생들이 제출한 .results 파일
help-arg-csv = 스프레드시트용 표로 출력합니다
bad-hold = { $least }초에서 { $most }초 사이여야 합니다
help-arg-panels = 그릴 부분
help-arg-parts = 보여 줄 다이어그램 영역
help-arg-highlight = 강조할 다이어그램 영역
help-arg-caption = 한 단계의 설명을 바꿉니다. 여러 번 쓸 수 있습니다
help-arg-hidden-microtasks = 숨은 마이크로태스크를 하나하나 카드로 그립니다
bad-click = 클릭은 "#buy@100"처럼 SELECTOR@MS 형식으로 적으세요.
bad-arrival = "GET /health@100"처럼 끝에 @와 밀리초 단위의 시각을 적으세요.
bad-range = 범위는 3..20처럼 A..B 형식으로 적으세요.
bad-caption = 설명은 STEP=TEXT 형식으로 적으세요.
order-heading = 순서 { $number }
no-window = 창을 열 수 없습니다. 디스플레이나 쓸 수 있는 그래픽이 없습니다({ $detail }). 명령줄은 그것 없이도 동작합니다. “loopscope --help”를 실행해 보세요.

## Checking lessons

lessons-checked = 레슨 { $count }개를 검사했습니다. 문제가 있는 레슨은 { $failed }개입니다.
lessons-none = { $name }에 레슨 파일(.ron)이 없습니다.
fault-format = 올바른 레슨 파일이 아닙니다: { $detail }
fault-version = 이 레슨의 형식 버전({ $version })을 알지 못합니다. 더 새로운 Loopscope로 열어 보세요.
fault-no-pages = 레슨에 쪽이 없습니다.
fault-translation = “{ $language }” 언어의 텍스트가 빠졌습니다.
fault-run = 프로그램이 실행되지 않습니다: { $detail }
fault-moment = 이전 쪽 뒤에 { $moment } 순간이 오지 않습니다.
fault-claim = { $claim } 주장이 거짓입니다. { $step }단계에서 실제로는 { $actual }입니다.
fault-question = 이 단계에서는 { $question } 질문을 할 수 없습니다.
fault-folded = 본문이 { JOSA($name, "을") } 언급하지만, 1280 × 720 창에서는 다이어그램에 그릴 자리가 없습니다. 이 쪽에서 언급하는 대상을 줄이거나 parts를 줄이세요.
fault-solution = 모범 답안이 통과하지 못합니다: { $cause }
fault-in-korean = 한국어 words를 적용하면, { $cause }
gap-unknown-term = 용어집에 없는 용어입니다: { $subject }
gap-too-early = 아직 소개하지 않은 용어를 사용합니다: { $subject }
gap-off-the-path = 핵심 코스의 레슨이지만, 이 용어를 소개하는 레슨은 핵심 코스에 없습니다: { $subject }
gap-puzzle-too-early = 연습 문제가 아직 가르치지 않은 용어를 사용합니다: { $subject }
gap-taught-twice = 앞선 레슨이 이미 가르친 내용입니다: { $subject }
gap-never-taught = 어느 레슨도 가르치지 않는 규칙입니다: { $subject }
gap-few-questions = 질문이 두 번 이상, 그중 한 번은 첫 쪽 뒤에 있어야 합니다.
gap-no-takeaway = takeaway가 없습니다.
gap-no-puzzle = 이어질 연습 문제가 코스에 없습니다: “{ $subject }”
gap-no-rule = 연습 문제에는 level과, teaches에 규칙 하나가 필요합니다.
gap-no-hint = MakeItPrint에 힌트가 없습니다.
gap-misnomer = 용어집과 다른 말을 씁니다: { $subject }

## Exporting

export-unknown-format = 파일 이름이 .png, .svg, .gif, .pdf, .md, .html 중 하나로 끝나야 합니다.
export-replaces-input = 내보내려는 프로그램과 같은 파일입니다. 다른 이름을 고르세요.
export-step-range = 단계가 범위를 벗어났습니다. 이 실행의 단계는 0부터 { $last }까지입니다.
export-bad-scale = 배율은 1에서 4 사이여야 합니다.
export-nothing = 그릴 것을 하나도 고르지 않았습니다.
export-too-many = 그림이 { $most }장을 넘습니다. 단계를 줄이거나 더 큰 단위를 고르세요.
export-cancelled = 내보내기를 취소했습니다.
