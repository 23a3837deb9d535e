# Writes groups_rows.csv, of simulated rows, and groups_figures.csv, of what R computes on them. Needs pROC and survey.
suppressMessages({ library(pROC); library(survey) })
set.seed(13)
patient <- rep(1:60, 1 + rgeom(60, 0.2))
n <- length(patient)
truth <- rbinom(n, 1, c(0.15, 0.6)[patient %% 2 + 1])
signal <- 1.4 * truth + rnorm(60, sd = 0.7)[patient] + rnorm(n, sd = 0.7)
site <- patient %% 5
rows <- data.frame(patient, site, truth, weight = ifelse(truth == 1, 1, 10) * sample(1:3, n, TRUE),
                   a = round(plogis(1.5 * signal - 1 - 2.5 * (site == 2)), 3), b = round(plogis(signal + rnorm(n)), 3))
write.csv(rows, "groups_rows.csv", row.names = FALSE, quote = FALSE)

figures <- list()
curve_of <- function(part, score) roc(part$truth, part[[score]], direction = "<", levels = 0:1)
by_site <- function(score) sapply(split(rows, site), function(part) as.numeric(auc(curve_of(part, score))))
figures$mean <- t.test(by_site("a"))$conf.int
paired <- t.test(by_site("a"), by_site("b"), paired = TRUE, conf.level = 0.9)
figures$paired <- c(paired$conf.int, paired$statistic, paired$p.value)
unpaired <- roc.test(curve_of(rows[site == 0, ], "a"), curve_of(rows[site != 0, ], "a"), paired = FALSE)
figures$unpaired <- c(unpaired$statistic, unpaired$p.value)

positives <- rows[truth == 1, ]
fisher <- sapply(0:4, function(s) fisher.test(table(positives$site == s, positives$a >= 0.5), alternative = "less")$p.value)
figures$holm <- sort(p.adjust(fisher, "holm"))[1]
figures$weakest <- which.min(fisher) - 1

# The documented interval, from survey's variance of a ratio.
rows$hit <- truth * (rows$a >= 0.5)
ratio <- svyratio(~hit, ~truth, svydesign(~patient, weights = ~weight, data = rows))
share <- tapply(rows$weight * truth, patient, sum) / sum(rows$weight * truth)
units <- 1 / sum(share^2)
p <- coef(ratio)
variance <- SE(ratio)^2 * 59 / 60 * units / (units - 1)
trials <- (p * (1 - p) + 0.25 / units) / (variance + 0.25 / units^2) *
  (qnorm(0.975) / qt(0.975, sqrt(sum(share^2) / sum(share^4)) - 1))^2
figures$recall <- c(p, suppressWarnings(prop.test(p * trials, trials, correct = FALSE))$conf.int)

# Weighted AUC is the mean placement of either class.
placements <- function(own, sign) {
  part <- rows[truth == own, ]
  others <- rows[truth != own, ]
  part$placement <- sapply(part$a, function(x) weighted.mean((sign(sign * (x - others$a)) + 1) / 2, others$weight))
  svymean(~placement, svydesign(~1, weights = ~weight, data = part))
}
figures$sampled_auc <- c(coef(placements(1, 1)), sqrt(SE(placements(1, 1))^2 + SE(placements(0, -1))^2))

exact <- glm.control(epsilon = 1e-14)
logit <- qlogis(rows$a)
slope <- glm(truth ~ logit, binomial, control = exact)
intercept <- glm(truth ~ offset(logit), binomial, control = exact)
figures$slope <- c(coef(slope)[2], confint.default(slope)[2, ])
figures$intercept <- c(coef(intercept), confint.default(intercept))
figures$observed <- c(mean(truth), prop.test(sum(truth), n, correct = FALSE)$conf.int) / mean(rows$a)
figures$weighted_slope <- coef(glm(truth ~ logit, binomial, weights = rows$weight, control = exact))[2]

write.csv(data.frame(name = rep(names(figures), lengths(figures)), value = unlist(figures, use.names = FALSE)),
          "groups_figures.csv", row.names = FALSE, quote = FALSE)
